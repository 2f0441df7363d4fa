package dev.driftline.desired.compose.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.base.Origin;
import dev.driftline.desired.compose.model.Provenance;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProvenanceTest {
  private final Provenance provenance =
      Folder.of(
              """
              include: [part/compose.yaml]
              x-template: {user: $IN_TEMPLATE}
              services:
                web:
                  extends: {file: base.yaml, service: base}
                  image: old:$OVERRIDDEN
                  env_file: web.env
                  environment:
                    - MODE=${MODE:-dev}
                    - URL
                  ports:
                    - 80
                    - ${PORT}:81
                  dns: [$DNS]
                  hostname: $NAME
                  volumes: [./site:/site, /etc:/etc]
                debug: {image: $INACTIVE, profiles: [debug]}
              """)
          .override("image: new")
          .file("base.yaml", "services:\n  base:\n    restart: always\n    ports: [79]")
          .file("part/compose.yaml", "services:\n  db:\n    image: db\n    volumes: [./init:/init]")
          .file("web.env", "# a comment\nMODE=$SHADOWED\nKEY=$PASSWORD")
          .file(".env", "PASSWORD=hunter2\nURL=db://$PASSWORD@$DB_HOST\nPORT=8081")
          .load()
          .provenance();

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      textBlock =
          """
          web.image,             compose.override.yaml:2
          web.restart,           base.yaml:3
          web.environment.MODE,  compose.yaml:9
          web.environment.KEY,   web.env:3
          web.ports.0.target,    base.yaml:4
          web.ports.2.published, compose.yaml:13
          db.image,              compose.yaml:3
          web,                   compose.yaml:4
          web.networks.default,
          web.ports.9,
          web.user,
          """)
  void knowsWhereAValueWasWritten(String path, String origin) {
    assertThat(provenance.origin(service(path)).map(Origin::toString))
        .isEqualTo(Optional.ofNullable(origin));
  }

  @Test
  void listsTheUsesThatReachedTheModel() {
    assertThat(provenance.variableUses())
        .map(use ->
            "%s %s at %s %s %s"
                .formatted(
                    String.join(".", use.path()),
                    use.variable(),
                    use.origin(),
                    use.resolution(),
                    use.value().reveal()))
        .containsExactlyInAnyOrder(
            "services.web.environment.MODE MODE at compose.yaml:9 FALLBACK dev",
            "services.web.environment.URL URL at compose.yaml:10 SET db://hunter2@",
            "services.web.environment.URL PASSWORD at .env:2 SET hunter2",
            "services.web.environment.URL DB_HOST at .env:2 BLANK ",
            "services.web.environment.KEY PASSWORD at web.env:3 SET hunter2",
            "services.web.ports.2 PORT at compose.yaml:13 SET 8081",
            "services.web.dns DNS at compose.yaml:14 BLANK ",
            "services.web.hostname NAME at compose.yaml:15 BLANK ");
  }

  @Test
  void findsRelativeHostPathsOnThisComputer() {
    assertThat(provenance.localPath(service("web.volumes.0.source")))
        .contains(Folder.ROOT.resolve("site"));
    assertThat(provenance.localPath(service("db.volumes.0.source")))
        .contains(Folder.ROOT.resolve("part/init"));
    assertThat(provenance.localPath(service("web.volumes.1.source"))).isEmpty();
  }

  private static List<String> service(String path) {
    return List.of(("services." + path).split("\\.", -1));
  }
}
