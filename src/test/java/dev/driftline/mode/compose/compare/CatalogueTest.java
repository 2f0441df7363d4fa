package dev.driftline.mode.compose.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.actual.state.Inventory;
import dev.driftline.actual.state.Network;
import dev.driftline.base.Globs;
import dev.driftline.base.Json;
import dev.driftline.desired.compose.load.Specification;
import dev.driftline.mode.compose.resources.ResourceCatalogue;
import dev.driftline.mode.compose.resources.ResourceField;
import dev.driftline.mode.compose.translate.DesiredResource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The catalogue against the specification, the samples and the manual. */
class CatalogueTest {
  private static final Path MANUAL = Path.of("docs", "reference", "compared-fields.md");
  private static final String GENERATED =
      "<!-- Generated from the catalogue by CatalogueTest. Rewrite with -Dupdate.docs=true. -->\n";

  /** Attributes that are in no container, network or volume, each with the reason. */
  private static final String NOT_FIELDS =
      """
      name, version, include, services.extends, services.profiles | They shape the project as it is loaded.
      services.image, services.build | They decide the image, which is compared as described above.
      services.scale, services.deploy.replicas | They decide the number of containers, which is checked separately.
      services.depends_on, services.pull_policy, services.pull_refresh_after | They steer a sync and leave nothing to compare.
      services.attach, services.develop | They only affect Compose's own terminal and file watcher.
      services.credential_spec, services.ports.name, services.ports.mode, services.ports.app_protocol | Compose does not send them to the engine.
      services.deploy.mode, services.deploy.labels, services.deploy.endpoint_mode, services.deploy.placement, services.deploy.update_config, services.deploy.rollback_config, services.deploy.restart_policy.delay, services.deploy.restart_policy.window, services.deploy.resources.reservations.cpus, services.deploy.resources.reservations.generic_resources | Only a swarm uses them.
      services.networks.priority, services.volumes.consistency, services.volumes.bind.create_host_path, services.volumes.volume.labels | They are sent, but make no difference once the container exists.
      services.provider, services.models, models | Only Compose's plugins can run them. Such a service is left alone, with a note.
      networks.name, networks.external, volumes.name, volumes.external | They say which object is meant. An external one is not compared.
      configs.file, configs.content, configs.environment, secrets.file, secrets.environment | They are compared in each service that uses them.
      configs.name, configs.labels, secrets.name, secrets.labels, secrets.driver_opts | Outside a swarm, a config or secret is no object on the engine.
      configs.external, configs.template_driver, secrets.external, secrets.driver, secrets.template_driver | They need a swarm, so Driftline refuses the stack, as Compose does.
      """;

  @Test
  void everyAttributeIsComparedOrHasAReasonNotToBe() {
    List<String> known = Stream.concat(compared(), excused()).toList();

    List<String> attributes = Specification.attributes();

    assertThat(
            attributes.stream()
                .filter(attribute -> known.stream().noneMatch(each -> covers(each, attribute))))
        .as("neither compared nor excused")
        .isEmpty();
    assertThat(
            known.stream()
                .filter(
                    each -> attributes.stream().noneMatch(attribute -> covers(each, attribute))))
        .as("not in the specification")
        .isEmpty();
  }

  @Test
  void theSamplesCoverTheCatalogue() {
    Stream<String> unsampled =
        Catalogue.FIELDS.stream()
            .map(Field::name)
            .filter(name -> Sample.ALL.stream().noneMatch(sample -> isFor(name, sample)));

    // The lab's file system refuses the first, the second mounts a socket from outside the lab,
    // and no file can set the others. ContainerComparerTest has a row for each.
    assertThat(unsampled)
        .containsExactlyInAnyOrder(
            "storage_opt.*", "use_api_socket", "cpuset_mems", "volume_driver");
  }

  @Test
  void theManualIsCurrent() throws IOException {
    String manual = Files.readString(MANUAL).replace("\r\n", "\n");
    String current = manual.substring(0, manual.indexOf(GENERATED)) + GENERATED + tables();
    if (Boolean.getBoolean("update.docs")) {
      Files.writeString(MANUAL, current);
    } else {
      assertThat(manual).as("run this test with -Dupdate.docs=true").isEqualTo(current);
    }
  }

  private static boolean isFor(String name, Sample sample) {
    return name.equals("networks.*")
        ? sample.field().matches("networks\\.\\w+")
        : Globs.matches(name, sample.field());
  }

  /** A service's network has settings with rows of their own; other rows take in all below them. */
  private static boolean covers(String known, String attribute) {
    return attribute.equals(known)
        || (attribute.startsWith(known + ".") && !known.equals("services.networks"));
  }

  private static Stream<String> compared() {
    return Stream.of(
            Catalogue.FIELDS.stream()
                .flatMap(field -> field.attributes().stream())
                .filter(name -> !name.equals("networks.*"))
                .map("services."::concat),
            networkFields().map("networks."::concat),
            volumeFields().map("volumes."::concat))
        .flatMap(names -> names)
        .map(name -> name.replace(".*", ""));
  }

  private static Stream<String> excused() {
    return NOT_FIELDS
        .lines()
        .flatMap(line -> Stream.of(line.split(" \\| ", -1)[0].split(", ", -1)));
  }

  private static Stream<String> networkFields() {
    Inventory host =
        new Inventory("1.51", Json.object(), true, false, List.of(), List.of(), List.of());
    DesiredResource desired = new DesiredResource("", "", false, Json.object());
    return ResourceCatalogue.network(desired, new Network(Json.object()), host).stream()
        .map(ResourceField::name);
  }

  private static Stream<String> volumeFields() {
    return ResourceCatalogue.VOLUME.stream().map(ResourceField::name);
  }

  private static String tables() {
    return """

    ## Fields of a container

    | Field | Also set by | Remedy | Notes |
    |---|---|---|---|
    %s

    ## Fields of networks and volumes

    | Object | Fields | Remedy |
    |---|---|---|
    | `networks.<key>` | %s | recreate |
    | `volumes.<key>` | %s | manual |

    ## Attributes that are not fields

    | Attributes | Why |
    |---|---|
    %s
    """
        .formatted(
            Catalogue.FIELDS.stream().map(CatalogueTest::row).collect(Collectors.joining("\n")),
            code(networkFields()),
            code(volumeFields()),
            NOT_FIELDS
                .lines()
                .map(line -> line.split(" \\| ", -1))
                .map(cells ->
                    "| " + code(Stream.of(cells[0].split(", ", -1))) + " | " + cells[1] + " |")
                .collect(Collectors.joining("\n")));
  }

  private static String row(Field field) {
    return "| `%s` | %s | %s | %s |"
        .formatted(
            field.name(),
            code(field.attributes().stream().filter(name -> !name.equals(field.name()))),
            field.fix().best().word(),
            field.rule());
  }

  private static String code(Stream<String> names) {
    return names.map(name -> "`" + name + "`").collect(Collectors.joining(", "));
  }
}
