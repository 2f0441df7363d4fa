package dev.driftline.app.ui.updates;

import atlantafx.base.theme.Styles;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.setup.Sheet;
import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.desired.git.BranchCommit;
import dev.driftline.drift.edit.SourceEdit;
import dev.driftline.fleet.updates.Upgrade;
import java.io.File;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.TextField;
import javafx.stage.FileChooser;
import org.kordamp.ikonli.feather.Feather;

/** Hands the edits of a git source over as a patch, or as a commit. */
record GitSheet(FleetViewModel fleet, Sheet sheet) {
  void open(Upgrade.GitEdit edit) {
    TextField branch =
        Controls.withId(
            "branch", new TextField("upgrade-" + LocalDate.now(ZoneId.systemDefault())));
    CheckBox push = new CheckBox("Push it to " + edit.base().source().remote());
    push.setMnemonicParsing(false);
    sheet.show(
        "Upgrade in " + edit.base().source().name(),
        List.of(
            Controls.paragraph(
                "Once "
                    + edit.base().source().ref()
                    + " has this edit, the stacks show as drifted, and a sync deploys it."),
            Sheet.field("Branch for the commit", branch),
            push),
        Controls.button("Save a patch…", null, () -> save(edit.edit(), branch)),
        Controls.button(
            "Commit",
            Feather.GIT_COMMIT,
            () -> commit(edit, branch.getText().strip(), push.isSelected()),
            Styles.ACCENT));
  }

  private void commit(Upgrade.GitEdit edit, String branch, boolean push) {
    sheet.attempt(
        push ? "Pushing…" : "Committing…",
        () -> {
          BranchCommit commit = edit.commit(branch);
          if (push) {
            commit.push();
          }
          return push
              ? "The repository has the branch " + branch + "."
              : "Nothing was pushed. In a checkout, get the branch with: " + commit.fetchCommand();
        },
        message -> {
          sheet.succeed(push ? "Pushed" : "Committed", message);
          fleet.refresh();
        });
  }

  private void save(SourceEdit edit, Node inWindow) {
    FileChooser chooser = new FileChooser();
    chooser.setTitle("Save the patch");
    chooser.setInitialFileName("upgrade.patch");
    File chosen = chooser.showSaveDialog(inWindow.getScene().getWindow());
    if (chosen != null) {
      sheet.attempt(
          "Writing…",
          () -> {
            edit.savePatch(chosen.toPath());
            return chosen;
          },
          saved ->
              sheet.succeed(
                  "Saved",
                  "At the top of a checkout, use '"
                      + edit.patchCommand()
                      + "' on "
                      + saved
                      + ". Then commit and push."));
    }
  }
}
