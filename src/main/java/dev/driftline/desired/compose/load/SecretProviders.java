package dev.driftline.desired.compose.load;

import dev.driftline.base.Origin;
import dev.driftline.base.Secret;
import dev.driftline.desired.compose.model.SecretProvider;
import dev.driftline.desired.compose.tree.Node;
import dev.driftline.desired.compose.tree.Where;
import java.util.HashMap;
import java.util.Map;

/** Reads every declared secret as a provider, before the unused ones leave the model. */
final class SecretProviders {
  static final String COMMAND = "x-command";

  private SecretProviders() {}

  static Map<String, SecretProvider> of(Node project) {
    Map<String, SecretProvider> providers = new HashMap<>();
    Declarations.each(
        project, "secrets", (secret, where) -> providers.put(where.key(), provider(secret, where)));
    return Map.copyOf(providers);
  }

  private static SecretProvider provider(Node secret, Where where) {
    Origin origin = secret.trace().origin();
    if (secret.has(COMMAND) || secret.get("driver").text().equals("exec")) {
      if (secret.has("file")
          || secret.has("environment")
          || (secret.has(COMMAND) && secret.has("driver"))) {
        throw where.fault(secret, "needs exactly one of file, environment, x-command, driver");
      }
      Node command =
          secret.has(COMMAND) ? secret.get(COMMAND) : secret.get("driver_opts").get("command");
      if (command.text().isBlank()) {
        throw where.fault(secret, "needs its command as one line of text");
      }
      return new SecretProvider.FromCommand(command.text(), command.trace().origin());
    }
    if (secret.get("external").value().asBoolean() || secret.has("driver")) {
      return new SecretProvider.OnHost(origin);
    }
    if (secret.has("file")) {
      Node file = secret.get("file");
      return new SecretProvider.FromFile(file.trace().base(), file.text(), file.trace().origin());
    }
    Node name = secret.get("environment");
    Secret value =
        name.trace().uses().stream()
            .filter(use -> use.variable().equals(name.text()))
            .map(use -> new Secret(use.value()))
            .findFirst()
            .orElse(null);
    return new SecretProvider.FromVariable(name.text(), value, origin);
  }
}
