package dev.driftline.desired.workspace;

import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Suggestions;
import dev.driftline.desired.git.GitSource;
import dev.driftline.desired.git.Remote;
import dev.driftline.desired.git.Repositories;
import dev.driftline.desired.source.GitInclude;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * How one command, or one window, reaches the sources.
 *
 * @param previews by source, a ref in place of the workspace's; {@link #EVERY_SOURCE} is for the
 *     rest
 */
public record SourceAccess(
    Repositories repositories, Map<String, String> previews, boolean allowCommands) {
  public static final String EVERY_SOURCE = "";

  public static SourceAccess of(Computer computer, boolean offline) {
    return new SourceAccess(
        new Repositories(StateFolder.of(computer).path(), computer, offline), Map.of(), false);
  }

  public SourceAccess on(Computer computer) {
    return new SourceAccess(repositories.on(computer), previews, allowCommands);
  }

  public SourceAccess previewing(Map<String, String> refs) {
    refs.values().stream()
        .filter(ref -> !GitInclude.isRef(ref))
        .findFirst()
        .ifPresent(ref -> {
          throw new DriftlineException(
              "\"" + ref + "\" is not the name of a branch, tag or commit.");
        });
    return new SourceAccess(repositories, Map.copyOf(refs), allowCommands);
  }

  public SourceAccess allowingCommands(boolean allowed) {
    return new SourceAccess(repositories, previews, allowed);
  }

  GitSource git(String name, Remote remote, String ref) {
    String shown = previews.getOrDefault(name, previews.getOrDefault(EVERY_SOURCE, ref));
    return new GitSource(name, remote, shown, !shown.equals(ref), repositories);
  }

  /** A preview that applied to nothing would pass for a clean one. */
  void requirePreviewed(Collection<Source> sources) {
    List<String> names =
        sources.stream().filter(source -> source.git() != null).map(Source::name).toList();
    for (String name : previews.keySet()) {
      if (name.equals(EVERY_SOURCE) ? names.isEmpty() : !names.contains(name)) {
        throw new DriftlineException(
            name.equals(EVERY_SOURCE)
                ? "There is no ref to preview: the workspace has no git source."
                : "The workspace has no git source \""
                    + name
                    + "\"."
                    + Suggestions.didYouMean(name, names));
      }
    }
  }
}
