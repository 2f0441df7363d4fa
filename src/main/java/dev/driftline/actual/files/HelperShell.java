package dev.driftline.actual.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.engine.Archives;
import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.engine.EngineException;
import dev.driftline.actual.engine.Execs;
import dev.driftline.actual.engine.HostTools;
import dev.driftline.actual.engine.Markers;
import dev.driftline.base.Json;
import dev.driftline.base.process.AtExit;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The host's own shell in a helper container, with the host's files read-only. The container serves
 * the scripts of a few seconds, and removes itself if Driftline does not.
 */
public final class HelperShell implements Shell {
  private static final Duration USED_FOR = Duration.ofSeconds(15);
  private static final Duration LIFE = USED_FOR.plus(LIMIT).plusSeconds(5);
  private final Engine engine;
  private final Markers containers;
  private final String purpose;
  private final List<String> shell;
  private final Consumer<ObjectNode> settings;
  private volatile @Nullable String name;
  private Instant startedAt = Instant.EPOCH;

  /** {@code settings} completes the create request. */
  private HelperShell(
      Engine engine, String purpose, List<String> shell, Consumer<ObjectNode> settings) {
    this.engine = engine;
    this.containers = new Markers(engine, "helper");
    this.purpose = purpose;
    this.shell = shell;
    this.settings = settings;
  }

  /**
   * Root's {@code sh}. It sees the host's processes, which tell what each container has mounted.
   */
  static HelperShell forFiles(Engine engine) {
    return new HelperShell(
        engine,
        "read",
        List.of("chroot", HostTools.ROOT, "sh", "-c"),
        request -> request.withObjectProperty("HostConfig").put("PidMode", "host"));
  }

  /** A {@code bash} without privileges, in another container's network namespace. */
  public static HelperShell inNetworkOf(Engine engine, String containerId) {
    return new HelperShell(
        engine,
        "probe",
        List.of("bash", "-c"),
        request ->
            request
                .put("User", "65534:65534")
                .put("NetworkDisabled", false)
                .withObjectProperty("HostConfig")
                .put("NetworkMode", "container:" + containerId)
                .putArray("CapDrop")
                .add("ALL"));
  }

  @Override
  public synchronized List<String> run(String script) {
    try {
      String helper = name;
      if (helper == null
          || Duration.between(startedAt, Instant.now()).abs().compareTo(USED_FOR) > 0) {
        helper = start();
      }
      List<String> lines = new ArrayList<>();
      Execs.run(
          engine,
          helper,
          Json.object().set("Cmd", Json.array(shell).add(script)),
          lines::add,
          LIMIT);
      return lines;
    } catch (EngineException e) {
      close();
      throw new EngineException(
          "no helper container could " + purpose + " it: " + e.getMessage(), e);
    }
  }

  @Override
  public List<String> change(String script) {
    Consumer<ObjectNode> writable =
        request -> ((ObjectNode) request.at("/HostConfig/Mounts/0")).put("ReadOnly", false);
    try (HelperShell writer = new HelperShell(engine, "write", List.of("sh", "-c"), writable)) {
      Archives.put(engine, writer.start(), "/script", script.getBytes(UTF_8), 0600, 0, 0);
      return writer.run("exec chroot " + HostTools.ROOT + " sh </script");
    }
  }

  @Override
  public void close() {
    String helper = name;
    name = null;
    try {
      if (helper != null) {
        AtExit.remove(this);
        engine.delete(ApiPath.of("/containers/{}", helper).with("force", "1"));
        containers.dropImage();
      }
    } catch (EngineException expected) {
      // It has ended by itself, or will.
    }
  }

  private String start() {
    close();
    HostTools.sweep(engine, purpose);
    ObjectNode request =
        HostTools.request(purpose, List.of("sleep", Long.toString(LIFE.toSeconds())));
    settings.accept(request);
    request
        .withObjectProperty("HostConfig")
        .put("AutoRemove", true)
        .putObject("LogConfig")
        .put("Type", "none");
    String helper = "driftline-" + purpose + "-" + UUID.randomUUID().toString().substring(0, 8);
    name = helper;
    startedAt = Instant.now();
    AtExit.addFirst(this, this::close);
    containers.create(helper, request);
    HostTools.link(engine, helper);
    engine.post(ApiPath.of("/containers/{}/start", helper), null);
    return helper;
  }
}
