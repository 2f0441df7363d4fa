package dev.driftline.desired.stack;

import dev.driftline.actual.state.HostFile;
import dev.driftline.base.Secret;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.generate.Generation;
import dev.driftline.desired.generate.Shadows;
import dev.driftline.desired.git.Checkout;
import dev.driftline.desired.workspace.StackConfig;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a read of a stack's source gave. A read that failed keeps the stages that it got through, so
 * that its report can still name the commit and mask the secrets.
 *
 * @param hostEnv by path, the env files that were looked for on the host
 * @param secrets the values that the providers gave
 * @param present what the files declare now, with their secrets
 * @param desired what should run: the same, unless a state of the history stands in
 */
public record StackRead(
    StackFiles files,
    @Nullable ParsedStack parsed,
    Map<String, HostFile> hostEnv,
    Collection<Secret> secrets,
    @Nullable Project present,
    @Nullable Project desired,
    @Nullable RuntimeException failure) {
  public static StackRead nothing(StackFiles files) {
    return new StackRead(files, null, Map.of(), List.of(), null, null, null);
  }

  public StackConfig config() {
    return files.config();
  }

  /** Throws why there is none, or that its {@code before_sync} commands await approval. */
  public Project project() {
    if (failure != null) {
      throw failure;
    }
    files.commands().require(files.beforeSync());
    return Objects.requireNonNull(desired);
  }

  /** The project as the files spell it. Empty where they did not load, or do not count. */
  public Optional<Project> written() {
    return Optional.ofNullable(parsed).map(ParsedStack::written);
  }

  /** Its source's own commit, and those of the repositories that it includes. */
  public List<Checkout> checkouts() {
    return Stream.concat(
            files.git().stream(), parsed == null ? Stream.empty() : parsed.included().stream())
        .toList();
  }

  public Shadows shadows() {
    return parsed == null ? Shadows.NONE : parsed.shadows();
  }

  /**
   * With another project in place of the files' own, whose lines and commits say nothing about it.
   */
  public StackRead standingIn(StackFiles other, Project project) {
    return new StackRead(other, null, hostEnv, secrets, present, project, null);
  }

  public StackRead failed(RuntimeException cause) {
    return new StackRead(files, parsed, hostEnv, secrets, present, null, cause);
  }

  /** Whether anything besides its source may decide a value. */
  public boolean readsOtherFiles() {
    return config().source().overlay() != null
        || !config().environment().isEmpty()
        || !files.tree().named().isEmpty()
        || !files.tree().included().isEmpty()
        || hostEnv.values().stream().anyMatch(HostFile::exists);
  }

  /** Whether another read would fetch, decrypt or run anything, and not just read some files. */
  public boolean isExpensive() {
    return !checkouts().isEmpty()
        || !files.output().equals(Generation.NONE)
        || written().filter(project -> !project.providers().isEmpty()).isPresent()
        || !files.files().decrypted().isEmpty();
  }

  @Override
  public String toString() {
    return config().toString(); // the rest holds secrets
  }
}
