package dev.driftline.app.ui.setup;

import atlantafx.base.theme.Styles;
import dev.driftline.actual.transport.KnownHosts;
import dev.driftline.actual.transport.SshQuestions;
import dev.driftline.app.setup.WorkspaceSetup;
import dev.driftline.app.ui.kit.Prompts;
import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.app.ui.state.Threads;
import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.desired.workspace.Receiver;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.scene.Node;
import org.jspecify.annotations.Nullable;

/** What the rest of the window can start here. */
public final class Setup {
  private final FleetViewModel fleet;
  private final SetupModel model;
  private final Prompts prompts;
  private final Threads threads;
  private Runnable beforeTest = () -> {};
  private Runnable stacksAdded = () -> {};

  public Setup(FleetViewModel fleet, Prompts prompts, Threads threads, Computer computer) {
    this.fleet = fleet;
    this.model = new SetupModel(fleet, computer);
    this.prompts = prompts;
    this.threads = threads;
  }

  public void afterStacksAreAdded(Runnable action) {
    stacksAdded = action;
  }

  /** The page that lists the workspace. */
  public Node view() {
    return new SetupView(this, model, fleet, threads);
  }

  public void beforeEachTest(Runnable action) {
    beforeTest = action;
  }

  /** The first screen's list of hosts. A {@code compact} one fits in a strip above the views. */
  public Node connectForm(boolean compact) {
    return new ConnectForm(model, threads, () -> beforeTest.run(), compact);
  }

  public void addHost() {
    threads.run(() -> KnownHosts.of(model.computer()), hostSheet()::add, this::report);
  }

  public void addSource() {
    if (model.hosts().isEmpty()) {
      addHost();
    } else {
      sourceSheet().add();
    }
  }

  /** Blocks the calling thread, which is not the window's, until the operator has answered. */
  public Optional<String> ask(SshQuestions.Question question) {
    CompletableFuture<Optional<String>> answer = new CompletableFuture<>();
    threads.ui().execute(() -> SshDialogs.ask(new Sheet(prompts, threads), question, answer));
    Optional<String> given = answer.join();
    if (given.isPresent()) {
      threads.ui().execute(fleet::refresh); // the read that asked may have timed out meanwhile
    }
    return given;
  }

  HostSheet hostSheet() {
    return new HostSheet(new Sheet(prompts, threads), model, beforeTest);
  }

  ReceiverSheet receiverSheet(@Nullable Receiver edited) {
    return new ReceiverSheet(new Sheet(prompts, threads), model, edited);
  }

  SourceSheet sourceSheet() {
    return new SourceSheet(new Sheet(prompts, threads), model, stacksAdded);
  }

  void confirmRemoval(String what, String consequence, Consumer<WorkspaceSetup> removal) {
    Supplier<WorkspaceSetup> workspace = model.setup();
    Runnable remove =
        () ->
            threads.run(
                () -> {
                  WorkspaceSetup setup = workspace.get();
                  removal.accept(setup);
                  return setup;
                },
                model::show,
                this::report);
    prompts.ask(
        "Remove " + what + " from the workspace?",
        (consequence + " Nothing on any host is stopped or deleted.").strip(),
        "Keep it",
        new Prompts.Answer("Remove it", remove, Styles.DANGER));
  }

  private void report(DriftlineException failure) {
    prompts.ask("That did not work", failure.getMessage(), "Close");
  }
}
