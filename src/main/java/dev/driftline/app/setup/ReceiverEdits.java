package dev.driftline.app.setup;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Json;
import dev.driftline.desired.edit.WorkspaceEditor;
import dev.driftline.desired.workspace.Receiver;
import dev.driftline.drift.secrets.SecretNames;
import dev.driftline.drift.secrets.Secrets;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Changes a workspace's {@code notify}. */
public final class ReceiverEdits {
  private ReceiverEdits() {}

  /**
   * From an address or a variable's name. Throws for anything else, and for an address that is
   * secret.
   */
  public static Receiver typed(String text, Receiver.Format format, Computer computer) {
    if (text.matches("\\$?[A-Za-z_]\\w*")) {
      return new Receiver(null, text.replace("$", ""), format);
    }
    Receiver receiver = new Receiver(text, null, format);
    URI address = receiver.address(computer);
    if (address.getUserInfo() != null
        || !new Secrets(new SecretNames(List.of())).text(text).equals(text)) {
      throw new DriftlineException(
          "This address is a secret, and the workspace file holds none. Set a variable to it where Driftline starts, and give that variable's name here.");
    }
    return receiver;
  }

  /** With no {@code old} one it adds, and with no {@code replacement} it removes. */
  public static void replace(
      Path file, Computer computer, @Nullable Receiver old, @Nullable Receiver replacement) {
    int at =
        old == null
            ? -1
            : WorkspaceEditor.preview(file, computer, _ -> {}).receivers().indexOf(old);
    WorkspaceEditor.change(
        file,
        computer,
        edits -> {
          ArrayNode all = Json.array().addAll(edits.get("notify").valueStream().toList());
          if (at >= 0) {
            all.remove(at);
          }
          if (replacement != null) {
            all.insert(at >= 0 ? at : all.size(), replacement.json());
          }
          if (all.isEmpty()) {
            edits.remove("notify");
          } else {
            edits.set(all, "notify");
          }
        });
  }
}
