package dev.driftline.desired.stack;

import dev.driftline.base.InputException;
import dev.driftline.base.Origin;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.resolve.DecryptingFiles;
import dev.driftline.desired.resolve.SecretResolver;
import dev.driftline.desired.resolve.SecretValues;
import dev.driftline.desired.resolve.Sops;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.drift.secrets.Secrets;
import dev.driftline.mode.compose.translate.PreDeploy;
import java.util.Collections;
import java.util.List;

/** Decrypts and resolves for one stack, whatever its mode, and remembers what it has seen. */
final class StackSecrets {
  private final StackConfig config;
  private final DecryptingFiles files;
  private final SecretValues values;

  StackSecrets(StackFiles source, Sops sops) {
    this.config = source.config();
    this.files = new DecryptingFiles(source.tree(), sops);
    this.values = new SecretValues(files, source.commands(), source::workFolder, source.computer());
  }

  DecryptingFiles files() {
    return files;
  }

  /** {@code hostTexts} are the env files that came from the host. */
  Project resolve(Project marked, List<String> hostTexts) {
    values.distrust(hostTexts);
    if (config.mode() == StackConfig.Mode.SWARM) {
      marked
          .model()
          .path("services")
          .forEachEntry((name, service) -> {
            if (service.hasNonNull(PreDeploy.KEY)) {
              throw new InputException(
                  marked
                      .provenance()
                      .origin(List.of("services", name, PreDeploy.KEY))
                      .orElse(config.origin()),
                  "a swarm stack cannot run the x-pre_deploy of \""
                      + name
                      + "\". Move it to the stack's before_sync, or into a job service.");
            }
          });
    }
    Project project = new SecretResolver(files, values).resolve(marked);
    if (config.mode() == StackConfig.Mode.UNCLOUD && !files.decrypted().isEmpty()) {
      throw new InputException(
          new Origin(Collections.min(files.decrypted().keySet()), 0),
          "uc would deploy this SOPS file as ciphertext. Use secret:// with an x-command that runs sops.");
    }
    return project;
  }

  /** All that was read, even if the stack then failed to load. */
  void teach(Secrets secrets) {
    values.known().forEach(secrets::learn);
    files.decrypted().values().forEach(secrets::learnDecrypted);
    files.fromOverlay().forEach(secrets::learnOverlayFile);
  }
}
