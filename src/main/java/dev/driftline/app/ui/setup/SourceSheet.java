package dev.driftline.app.ui.setup;

import atlantafx.base.theme.Styles;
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
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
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

  private record Found(
      WorkspaceSetup setup,
      String name,
      SourcePlace place,
      List<String> hosts,
      List<Proposal> proposals) {}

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
        .subscribe(
            (_, text) -> git.setSelected(REPOSITORY_ADDRESS.matcher(text.strip()).matches()));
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
    next.setDefaultButton(true);
    List<Node> body =
        List.of(
            Sheet.field(
                "Folder or repository",
                Controls.row(location, Controls.button("Browse…", Feather.FOLDER, this::browse)),
                "Such as ~/stacks or git@example.com:ops/infra.git."),
            git,
            Controls.shownWhen(git.selectedProperty(), Sheet.field("Branch, tag or commit", ref)),
            Sheet.field("Name", name));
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

  private void find() {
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
          String source =
              SetupModel.newName(typedName, typed, editing ? Set.of() : setup.sources().keySet());
          SourcePlace.Opened files = setup.open(source, place);
          try (Fleet fleet =
              Fleets.live(Workspaces.read(setup.file(), model.computer()), model.computer())) {
            List<Proposal> proposals =
                new ArrayList<>(Proposal.in(files, RunningProject.in(fleet)));
            proposals.removeIf(proposal ->
                proposal.hosts().isEmpty()
                    && fleet.workspace().stacks().stream()
                        .anyMatch(stack ->
                            stack
                                .folder()
                                .equals(files.root().resolve(proposal.path()).normalize())));
            return new Found(
                setup, source, place, List.copyOf(fleet.workspace().hosts().keySet()), proposals);
          }
        },
        this::propose);
  }

  private void propose(Found found) {
    ProposalList list = new ProposalList(found.proposals(), found.hosts());
    Button save = Controls.button("Save", null, () -> save(found, list.chosen()), Styles.ACCENT);
    save.setDefaultButton(true);
    String words =
        found.proposals().isEmpty()
            ? "There is no compose file here that the workspace does not have already."
            : "Tick the hosts on which each should run. This only fills in the workspace; no host is changed.";
    sheet.show(
        "Stacks in " + found.name(), List.of(Controls.paragraph(words, "muted"), list), save);
  }

  private void save(Found found, List<Proposal> chosen) {
    sheet.attempt(
        "Saving…",
        () -> {
          found.setup().putSource(found.name(), found.place());
          chosen.forEach(stack -> found.setup().addStack(found.name(), stack));
          return found.setup();
        },
        setup -> {
          sheet.close();
          model.show(setup);
          saved.run();
        });
  }
}
