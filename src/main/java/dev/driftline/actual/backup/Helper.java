package dev.driftline.actual.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.engine.ApiCall;
import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.engine.Archives;
import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.engine.EngineException;
import dev.driftline.actual.engine.HostTools;
import dev.driftline.actual.engine.Lines;
import dev.driftline.actual.engine.Markers;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Log;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs {@code backup.sh} in a helper container, with the host's programs or else an image's. */
final class Helper {
  /** A copy ends by being cancelled, not by the clock. */
  static final Duration LIMIT = Duration.ofDays(7);

  private static final int UNSUITABLE = 100;
  private static final int IMAGES_TRIED = 12;
  private static final String HOST = "";

  private final Engine engine;
  private final Markers containers;
  private final @Nullable String project;
  private volatile @Nullable Tools known;

  /** GNU's {@code cp} and {@code tar} keep holes and extended attributes, and BusyBox's do not. */
  private record Tools(String image, boolean gnu) {}

  /**
   * One run of the script.
   *
   * @param lists by the number of a mount, the paths in it that count
   * @param watched the folders whose size is its progress
   */
  record Task(
      List<String> command,
      List<ObjectNode> mounts,
      Map<Integer, List<String>> lists,
      List<String> watched) {}

  /**
   * The next sync of {@code project} clears its helpers away. Without one, they remove themselves.
   */
  Helper(Engine engine, @Nullable String project) {
    this.engine = engine;
    this.project = project;
    this.containers = new Markers(engine, project == null ? "helper" : project);
  }

  /** Whether the last run had to do with programs that keep less. */
  boolean keepsLess() {
    Tools tools = known;
    return tools != null && !tools.gnu();
  }

  List<String> lines(Task task, Progress progress) {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    run(task, output, progress);
    return output.toString(UTF_8).lines().toList();
  }

  void run(Task task, OutputStream output, Progress progress) {
    if (project == null) {
      HostTools.sweep(engine, purpose());
    }
    List<String> refusals = new ArrayList<>();
    if (!attempt(
            Objects.requireNonNullElse(known, new Tools(HOST, true)),
            task,
            output,
            progress,
            refusals)
        && others().noneMatch(tools -> attempt(tools, task, output, progress, refusals))) {
      throw new DriftlineException(
          "Neither the host nor any of its images could run a shell with cp, find and tar. "
              + refusals.stream().findFirst().orElse(""));
    }
  }

  /** Gives {@code work} a container that has these mounts and never starts. */
  void withMounts(List<ObjectNode> mounts, Consumer<String> work) {
    ObjectNode request = HostTools.request(purpose(), List.of("never-started"));
    request.withArray("/HostConfig/Mounts").removeAll().addAll(mounts);
    within(name -> containers.create(name, served(request)), work);
  }

  private Stream<Tools> others() {
    List<String> images =
        engine
            .get(ApiPath.of("/images/json"))
            .valueStream()
            .sorted(Comparator.comparingLong(image -> image.path("Size").asLong()))
            .filter(image -> !image.path("Labels").has(DriftlineLabels.HELPER))
            .map(image -> image.path("Id").asText())
            .limit(IMAGES_TRIED)
            .toList();
    return Stream.of(
            images.stream().map(image -> new Tools(image, true)),
            Stream.of(new Tools(HOST, false)),
            images.stream().map(image -> new Tools(image, false)))
        .reduce(Stream::concat)
        .orElseThrow();
  }

  /** False if these tools will not do, in which case nothing was changed. */
  private boolean attempt(
      Tools tools, Task task, OutputStream output, Progress progress, List<String> refusals) {
    ScriptOutput printed = new ScriptOutput(output);
    List<String> command =
        new ArrayList<>(
            List.of(
                "sh",
                "-c",
                script(),
                "backup.sh",
                printed.token(),
                tools.gnu() ? "gnu" : "any",
                String.join(" ", task.watched())));
    command.addAll(task.command());
    ObjectNode request = served(HostTools.request(purpose(), command));
    ObjectNode host = request.withObjectProperty("HostConfig");
    host.putObject("LogConfig").put("Type", "none");
    request.putObject("Healthcheck").putArray("Test").add("NONE");
    if (tools.image().equals(HOST)) {
      host.putArray("CapAdd").add("SYS_ADMIN"); // for the attributes in the trusted namespace
    } else {
      host.remove("Mounts");
    }
    host.withArrayProperty("Mounts").addAll(task.mounts());
    try {
      within(
          name ->
              tools.image().equals(HOST)
                  ? containers.create(name, request)
                  : engine
                      .post(
                          ApiPath.of("/containers/create").with("name", name),
                          request.put("Image", tools.image()))
                      .path("Id")
                      .asText(),
          id -> {
            if (tools.image().equals(HOST)) {
              HostTools.link(engine, id);
            }
            task.lists()
                .forEach((number, paths) ->
                    Archives.put(
                        engine,
                        id,
                        "/list/" + number,
                        paths.stream()
                            .map(path -> "." + path + "\0")
                            .collect(Collectors.joining())
                            .getBytes(UTF_8),
                        0600,
                        0,
                        0));
            follow(id, printed, progress);
          });
    } catch (EngineException e) {
      if (e.status() == 0
          || !e.getMessage().matches("(?s).*(executable file|exec format|exec \\S*sh|exec: ).*")) {
        throw e;
      }
      refusals.add(e.getMessage());
      return false;
    }
    if (printed.exitCode() == UNSUITABLE) {
      return false;
    }
    known = tools;
    if (printed.exitCode() != 0) {
      throw new DriftlineException(
          printed.errors().isEmpty()
              ? "The copy ended with " + printed.exitCode() + "."
              : printed.errors());
    }
    return true;
  }

  private void follow(String id, ScriptOutput printed, Progress progress) {
    ApiPath attach =
        ApiPath.of("/containers/{}/attach", id)
            .with("stream", "1")
            .with("stdout", "1")
            .with("stderr", "1");
    StringBuilder remarks = new StringBuilder();
    Lines errors =
        new Lines(line -> {
          if (line.matches("\\d{1,15}")) {
            progress.bytes().accept(Long.parseLong(line) << 10);
          } else if (remarks.isEmpty()) {
            remarks.append(line);
          }
        });
    boolean ended =
        engine.stream(
            ApiCall.post(attach, null).within(LIMIT).until(progress.cancelled()),
            body -> {
              engine.post(ApiPath.of("/containers/{}/start", id), null);
              try {
                Lines.unframe(body, printed, errors);
                return false;
              } catch (ScriptOutput.Ended e) {
                return true;
              }
            });
    if (!ended) {
      throw new EngineException(
          500, ("The helper container ended before its work did. " + remarks).strip());
    }
  }

  private void within(UnaryOperator<String> create, Consumer<String> work) {
    String name =
        (project == null ? "" : project + "-")
            + "driftline-copy-"
            + UUID.randomUUID().toString().substring(0, 8);
    try {
      work.accept(create.apply(name));
    } finally {
      try {
        engine.delete(ApiPath.of("/containers/{}", name).with("force", "1").with("v", "1"));
      } catch (EngineException e) {
        Log.debug("{} stays: {}", name, e); // for the next sync, or until it removes itself
      }
      if (project == null) {
        containers.dropImage();
      }
    }
  }

  private String purpose() {
    return project == null ? "read" : "copy";
  }

  private ObjectNode served(ObjectNode request) {
    if (project == null) {
      request.withObjectProperty("HostConfig").put("AutoRemove", true);
    } else {
      request.withObjectProperty("Labels").put(DriftlineLabels.SERVES, project);
    }
    return request.put("StopSignal", "SIGKILL");
  }

  private static String script() {
    try (InputStream in = Objects.requireNonNull(Helper.class.getResourceAsStream("backup.sh"))) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
