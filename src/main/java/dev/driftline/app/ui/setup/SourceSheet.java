package dev.driftline.app.ui.setup;

import atlantafx.base.theme.Styles;
import dev.driftline.app.setup.HostFolderSearch;
import dev.driftline.app.setup.Proposal;
import dev.driftline.app.setup.RunningProject;
import dev.driftline.app.setup.SourcePlace;
import dev.driftline.app.setup.WorkspaceSetup;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.base.DriftlineException;
import dev.driftline.desired.workspace.Workspaces;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.Fleets;
import java.io.File;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javafx.beans.binding.Bindings;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.stage.DirectoryChooser;
import org.kordamp.ikonli.feather.Feather;

/** Takes a folder or repository, and then proposes which of its files are which running project. */
final class SourceSheet {
  private static final Pattern REPOSITORY_ADDRESS =
      Pattern.compile("\\w+://.*|[^/\\\\:]{2,}:.*|.*\\.git/?");

  /** {@code save} writes the ones that were chosen. */
  private record Found(
      WorkspaceSetup setup,
      String place,
      List<String> hosts,
      List<Proposal> proposals,
      Function<Proposal, Set<String>> declared,
      Consumer<List<Proposal>> save) {}

  private final Sheet sheet;
  private final SetupModel model;
  private final Runnable saved;
  private final TextField location = Controls.withId("source-location", new TextField());
  private final CheckBox git = new CheckBox("Read it from git, at a branch, tag or commit");
  private final TextField ref = new TextField();
  private final TextField name = new TextField();

  SourceSheet(Sheet sheet, SetupModel model, Runnable saved) {
    this.sheet = sheet;
    this.model = model;
    this.saved = saved;

    location
        .textProperty()
        .subscribe((_, text) ->
            git.setSelected(
                REPOSITORY_ADDRESS.matcher(text.strip()).matches() && onHost().isEmpty()));
    ref.setPromptText("The default branch, if left empty");
    name.setPromptText("From the folder, if left empty");
  }

  void add() {
    show("Add compose files");
  }

  void edit(String source, SourcePlace place) {
    name.setText(source);
    name.setDisable(true);
    switch (place) {
      case SourcePlace.Folder folder -> location.setText(folder.path());
      case SourcePlace.Repository repository -> {
        location.setText(repository.url());
        ref.setText(repository.ref());
      }
    }
    git.setSelected(place instanceof SourcePlace.Repository);
    show("Source " + source);
  }

  private void show(String title) {
    HBox.setHgrow(location, Priority.ALWAYS);
    Button next = Controls.button("Find stacks", Feather.SEARCH, this::find, Styles.ACCENT);

    List<Node> body =
        List.of(
            Sheet.field(
                "Folder or repository",
                Controls.row(location, Controls.button("Browse…", Feather.FOLDER, this::browse)),
                "Such as ~/stacks, git@example.com:ops/infra.git, or HOST:/opt/stacks for a folder on one of your hosts."),
            git,
            Controls.shownWhen(git.selectedProperty(), Sheet.field("Branch, tag or commit", ref)),
            Controls.shownWhen(
                Bindings.createBooleanBinding(
                    () -> git.isSelected() || onHost().isEmpty(),
                    location.textProperty(),
                    git.selectedProperty()),
                Sheet.field("Name", name)));
    location.setAccessibleText("Folder or repository");
    sheet.show(title, body, next);
    location.requestFocus();
  }

  private void browse() {
    File chosen = new DirectoryChooser().showDialog(location.getScene().getWindow());
    if (chosen != null) {
      location.setText(chosen.toString());
    }
  }

  private Optional<HostFolderSearch> onHost() {
    return HostFolderSearch.of(location.getText(), model.hosts().keySet())
        .filter(_ -> !name.isDisable());
  }

  private void find() {
    Optional<HostFolderSearch> onHost = onHost().filter(_ -> !git.isSelected());
    String typed = location.getText().strip();
    SourcePlace place =
        git.isSelected()
            ? new SourcePlace.Repository(typed, ref.getText().strip())
            : new SourcePlace.Folder(typed);
    String typedName = name.getText();
    boolean editing = name.isDisabled();
    Supplier<WorkspaceSetup> workspace = model.setup();
    sheet.attempt(
        "Reading the files and your hosts…",
        () -> {
          if (typed.isEmpty()) {
            throw new DriftlineException("Give a folder or a repository.");
          }
          WorkspaceSetup setup = workspace.get();
          try (Fleet fleet =
              Fleets.live(Workspaces.read(setup.file(), model.computer()), model.computer())) {
            return onHost
                .map(search ->
                    new Found(
                        setup,
                        typed,
                        List.of(search.host()),
                        search.proposals(fleet, model.computer()),
                        _ -> Set.of(),
                        chosen -> chosen.forEach(setup::addHostStack)))
                .orElseGet(() ->
                    inSource(
                        setup,
                        SetupModel.newName(
                            typedName, typed, editing ? Set.of() : setup.sources().keySet()),
                        place,
                        fleet));
          }
        },
        this::propose);
  }

  private static Found inSource(
      WorkspaceSetup setup, String source, SourcePlace place, Fleet fleet) {
    SourcePlace.Opened files = setup.open(source, place);
    Function<Proposal, Set<String>> declared =
        proposal ->
            fleet.workspace().stacks().stream()
                .filter(stack ->
                    !stack.source().location().isOnHost()
                        && stack.folder().equals(files.root().resolve(proposal.path()).normalize()))
                .map(stack -> stack.id().host())
                .collect(Collectors.toCollection(TreeSet::new));
    return new Found(
        setup,
        place.display(),
        List.copyOf(fleet.workspace().hosts().keySet()),
        Proposal.in(files, RunningProject.in(fleet)).stream()
            .filter(proposal -> !proposal.hosts().isEmpty() || declared.apply(proposal).isEmpty())
            .toList(),
        declared,
        chosen -> {
          setup.putSource(source, place);
          chosen.forEach(stack -> setup.addStack(source, stack));
        });
  }

  private void propose(Found found) {
    ProposalList list = new ProposalList(found.proposals(), found.hosts(), found.declared());
    String words =
        found.proposals().isEmpty()
            ? "There is no compose file in "
                + found.place()
                + " that the workspace does not have already."
            : "These were found in "
                + found.place()
                + ". Tick the hosts on which each should run. This only fills in the workspace; no host is changed.";
    sheet.show(
        "Choose the stacks",
        List.of(Controls.paragraph(words, "muted"), list),
        Controls.button("Save", null, () -> save(found, list.chosen()), Styles.ACCENT));
  }

  private void save(Found found, List<Proposal> chosen) {
    sheet.attempt(
        "Saving…",
        () -> {
          found.save().accept(chosen);
          return found.setup();
        },
        setup -> {
          sheet.close();
          model.show(setup);
          saved.run();
        });
  }
}
