package dev.driftline.mode.uncloud;

import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.ShellText;
import dev.driftline.base.process.ProgramException;
import dev.driftline.base.process.ProgramRun;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.source.WorkFolder;
import dev.driftline.drift.apply.StepState;
import dev.driftline.drift.apply.SyncListener;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Remedy;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The user's own {@code uc}, set up for one stack. */
public final class Uc {
  /** They steer programs, so a stack's files must not set them for {@code uc}. */
  private static final Pattern RESERVED =
      Pattern.compile(
          "PATH|HOME|USER|SHELL|TMPDIR|BASH_ENV|(LD|DYLD|SSH|GIT|XDG|DOCKER|UNCLOUD)_.*");

  private static final Pattern MACHINE_ID = Pattern.compile("\\b[0-9a-f]{32}\\b");
  private static final Pattern TERMINAL_CODES = Pattern.compile("\\e\\[[0-9;?]*[A-Za-z]");
  private static final Duration TIME_TO_STOP = Duration.ofSeconds(10);
  private static final Duration LISTING_LIMIT = Duration.ofMinutes(1);
  private static final Duration DEPLOY_LIMIT = Duration.ofHours(2);

  private final UncloudProject stack;
  private final Project project;
  private final @Nullable Supplier<WorkFolder> folder;
  private final Computer computer;

  /** {@code folder} holds the stack's files as Driftline read them; null when no folder does. */
  public Uc(UncloudProject stack, @Nullable Supplier<WorkFolder> folder, Computer computer) {
    this.stack = stack;
    this.project = stack.project();
    this.folder = folder;
    this.computer = computer;
  }

  /** Runs {@code uc deploy} as step 0 of a plan. */
  public void deploy(PlanOptions options, List<Machine> machines, SyncListener listener) {
    listener.step(0, StepState.RUNNING, "");
    try (WorkFolder copy = Objects.requireNonNull(folder).get()) {
      Path directory = copy.path().resolve(stack.config().folder().relativize(project.directory()));
      requireSameCluster(machines, directory, listener);
      List<String> arguments = new ArrayList<>(arguments(options));
      arguments.add(1, "--yes");
      ProgramRun run =
          new ProgramRun(process(directory, arguments), DEPLOY_LIMIT)
              .until(listener::cancelled)
              .withGrace(TIME_TO_STOP);
      AtomicReference<String> last = new AtomicReference<>("");
      int exit =
          run.stream(line ->
                  plain(line)
                      .ifPresent(text -> {
                        last.set(text);
                        listener.output(0, text);
                      }))
              .exitCode();
      if (exit != 0) {
        throw new DriftlineException(("uc deploy exited with " + exit + ". " + last.get()).strip());
      }
    } catch (ProgramException e) {
      String message =
          "uc was stopped before it finished, as it "
              + e.reason()
              + ". What it had already deployed stays.";
      listener.step(0, StepState.FAILED, message);
      throw new DriftlineException(message, e);
    } catch (DriftlineException e) {
      listener.step(0, StepState.FAILED, e.getMessage());
      throw e;
    }
    listener.step(0, StepState.DONE, "");
  }

  /** What to run, when Driftline cannot. */
  Optional<Finding> byHand(PlanOptions options) {
    if (folder != null && computer.program("uc").isPresent()) {
      return Optional.empty();
    }
    String message =
        folder != null
            ? "Only Uncloud's own uc may change this stack, and it is not on the PATH. In the stack's folder, run: "
            : "Only Uncloud's own uc may change this stack, and it knows no generators, SOPS or overlays. In a folder with all the files in plain form, run:  ";
    return Optional.of(
        Finding.warning(Kind.OWNERSHIP, message + display(options)).withRemedy(Remedy.MANUAL));
  }

  /** As it would be typed in the project's folder. */
  String display(PlanOptions options) {
    return Stream.concat(Stream.of("uc"), arguments(options).stream())
        .map(ShellText::word)
        .collect(Collectors.joining(" "));
  }

  /** Every deploy that reaches such a service recreates it. */
  boolean alwaysPulls(String service) {
    return project.service(service).path("pull_policy").asText().equals("always");
  }

  /** The services that a deploy touches: {@code uc} adds what the chosen ones depend on. */
  Set<String> reach(PlanOptions options) {
    Set<String> reached = new TreeSet<>();
    Deque<String> waiting = new ArrayDeque<>(chosen(options));
    while (!waiting.isEmpty()) {
      String service = waiting.remove();
      if (reached.add(service)) {
        project.service(service).path("depends_on").fieldNames().forEachRemaining(waiting::add);
      }
    }
    return reached;
  }

  boolean ignoresAnything() {
    return !stack.config().ignores().inForce().isEmpty();
  }

  private List<String> chosen(PlanOptions options) {
    return stack.services().stream().map(UncloudService::name).filter(options::includes).toList();
  }

  private List<String> arguments(PlanOptions options) {
    List<String> arguments = new ArrayList<>(List.of("deploy"));
    project
        .files()
        .forEach(file ->
            arguments.addAll(List.of("--file", project.directory().relativize(file).toString())));
    stack.config().profiles().forEach(profile -> arguments.addAll(List.of("--profile", profile)));
    if (options.redeploy()) {
      arguments.add("--recreate");
    }
    if (!options.services().isEmpty()) {
      arguments.add("--");
      arguments.addAll(chosen(options));
    }
    return arguments;
  }

  /** {@code uc} deploys to its current context, which need not be the cluster that was compared. */
  private void requireSameCluster(List<Machine> machines, Path directory, SyncListener listener) {
    List<String> known =
        machines.stream()
            .flatMap(machine -> machine.id().stream())
            .filter(MACHINE_ID.asMatchPredicate())
            .toList();
    if (known.isEmpty()) {
      return;
    }
    List<String> listing = new ArrayList<>(List.of("machine", "ls"));
    if (project.model().hasNonNull("x-context")
        && computer.variable("UNCLOUD_CONTEXT").isEmpty()
        && computer.variable("UNCLOUD_CONNECT").isEmpty()) {
      listing.add("--context=" + project.model().path("x-context").asText());
    }
    Function<List<String>, ProgramRun.Result> ask =
        arguments ->
            new ProgramRun(process(directory, arguments), LISTING_LIMIT)
                .until(listener::cancelled)
                .capture();
    ProgramRun.Result json =
        ask.apply(Stream.concat(listing.stream(), Stream.of("--output", "json")).toList());
    // Before 0.20 there is no JSON, and the table has the IDs.
    String output = (json.exitCode() == 0 ? json : ask.apply(listing)).output();
    List<String> listed =
        MACHINE_ID.matcher(plain(output).orElse("")).results().map(MatchResult::group).toList();
    if (!listed.isEmpty() && Collections.disjoint(listed, known)) {
      throw new DriftlineException(
          "Nothing was changed: uc points at another cluster than this stack's hosts. Set x-context in the compose file, or UNCLOUD_CONTEXT.");
    }
  }

  /** For interpolation, {@code uc} gets the values that Driftline compared, and no others. */
  private ProcessBuilder process(Path directory, List<String> arguments) {
    Path program =
        computer
            .program("uc")
            .orElseThrow(() -> new DriftlineException("uc is no longer on the PATH."));
    ProcessBuilder builder = computer.process(program, arguments).directory(directory.toFile());
    Map<String, String> environment = builder.environment();
    environment.keySet().removeIf(name -> name.startsWith("COMPOSE_"));
    Set<String> used = new HashSet<>(stack.config().environment().keySet());
    used.add("COMPOSE_PROFILES");
    project.provenance().variableUses().forEach(use -> used.add(use.variable()));
    project
        .services()
        .forEach(service -> service.path("environment").fieldNames().forEachRemaining(used::add));
    used.removeIf(RESERVED.asMatchPredicate());
    for (String name : used) {
      environment.compute(name, (_, _) -> project.variables().get(name));
    }
    environment.put("COMPOSE_PROJECT_NAME", project.name());
    environment.put("NO_COLOR", "1");
    return builder;
  }

  /** Without colours and cursor movements; empty if nothing else is left. */
  private static Optional<String> plain(String printed) {
    return Optional.of(TERMINAL_CODES.matcher(printed).replaceAll(""))
        .filter(text -> !text.isBlank());
  }
}
