package dev.driftline.app.ui.setup;

import atlantafx.base.theme.Styles;
import dev.driftline.actual.transport.SshQuestions;
import dev.driftline.app.ui.kit.Callout;
import dev.driftline.app.ui.kit.Controls;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.PasswordField;

/** Puts one of ssh's questions to the operator. */
final class SshDialogs {
  private SshDialogs() {}

  /** {@code answer} gets an empty result if the sheet is closed in any other way. */
  static void ask(
      Sheet sheet, SshQuestions.Question question, CompletableFuture<Optional<String>> answer) {
    sheet.whenClosed(() -> answer.complete(Optional.empty()));
    Consumer<String> reply =
        text -> {
          answer.complete(Optional.of(text));
          sheet.close();
        };
    if (question.aboutHostKey()) {
      String facts =
          question
              .text()
              .lines()
              .filter(line -> !line.contains("(yes/no"))
              .collect(Collectors.joining("\n"));
      List<Node> body =
          List.of(
              Controls.paragraph(facts, "mono"),
              Controls.paragraph(
                  "Compare the fingerprint with one from the host itself. If you trust it, ssh adds it to your known hosts."));

      sheet.show(
          "Trust this host?",
          body,
          Controls.button(
              "Trust and connect",
              null,
              () -> reply.accept("yes"),
              Styles.ACCENT,
              Controls.BY_CLICK_ONLY));
      return;
    }
    PasswordField secret = Controls.withId("ssh-secret", new PasswordField());
    secret.setAccessibleText(question.text());
    List<Node> body = new ArrayList<>();
    if (question.again()) {
      body.add(Callout.failure("Not accepted", "ssh did not accept the last answer."));
    }
    body.addAll(
        List.of(
            Controls.paragraph(question.text().strip()),
            secret,
            Controls.paragraph(
                "It is kept in memory until the window closes, and never stored.", "muted")));
    Button send =
        Controls.button("Connect", null, () -> reply.accept(secret.getText()), Styles.ACCENT);

    sheet.show("ssh asks", body, send);
    secret.requestFocus();
  }
}
