package dev.driftline.drift.report;

import dev.driftline.desired.source.SourceLocation;
import dev.driftline.desired.trust.SourceCommand;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Where a stack's desired state came from.
 *
 * @param location null where no stack declares it
 * @param revision null unless it comes from git
 * @param awaiting the commands that it may not run until they are approved
 * @param rendered null when its files did not load
 * @param missingEnvFile an env file that it needs, and that the live values could fill
 */
public record SourceReport(
    @Nullable SourceLocation location,
    @Nullable Revision revision,
    List<SourceCommand> awaiting,
    List<FieldHistory> history,
    @Nullable RenderedFile rendered,
    @Nullable String missingEnvFile) {

  public static final SourceReport NONE =
      new SourceReport(null, null, List.of(), List.of(), null, null);

  /** The rendered file masks itself. */
  public SourceReport maskedBy(UnaryOperator<String> mask) {
    return new SourceReport(
        location,
        revision == null ? null : revision.maskedBy(mask),
        awaiting.stream().map(command -> command.maskedBy(mask)).toList(),
        history.stream().map(field -> field.maskedBy(mask)).toList(),
        rendered,
        missingEnvFile);
  }

  public boolean isPreview() {
    return revision != null && revision.preview();
  }

  /** The whole source, which other stacks may share. Empty if there is none. */
  public String title() {
    return location == null ? "" : location.title();
  }

  /** Whether what its files say must not be stored on this computer. */
  public boolean isOnHost() {
    return location != null && location.isOnHost();
  }
}
