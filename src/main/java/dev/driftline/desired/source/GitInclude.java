package dev.driftline.desired.source;

import dev.driftline.base.Hashes;
import dev.driftline.base.InputException;
import dev.driftline.base.Origin;
import dev.driftline.base.Slashes;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A repository that a compose file includes or extends, as in {@code URL.git#REF:PATH}.
 *
 * @param path within the repository; empty for its top
 */
public record GitInclude(String url, String ref, String path) {
  private static final Pattern WRITTEN =
      Pattern.compile(
          "(https?://[^?#]+\\.git|(?:ssh|git)://[^?#]+|github\\.com/[^?#]+|[\\w-]+@[A-Za-z0-9.-]+:[^?#]+)"
              + "(?:\\?([^#]*))?(?:#([^:]*)(?::(.*))?)?");
  private static final Pattern ROOT =
      Pattern.compile("(.*-[0-9a-f]{8})\\.include-[0-9a-f]{8}\\.git");

  /** Empty for what Compose does not take for git. Throws for a part that is not valid. */
  public static Optional<GitInclude> parse(String written, Origin origin) {
    Matcher parts = WRITTEN.matcher(written);
    if (!parts.matches()) {
      return Optional.empty();
    }
    String ref = Objects.toString(parts.group(3), "");
    String path = Objects.toString(parts.group(4), "");
    for (String option : parts.group(2) == null ? new String[0] : parts.group(2).split("&", -1)) {
      String value = option.substring(option.indexOf('=') + 1);
      switch (option.substring(0, Math.max(option.indexOf('='), 0))) {
        case "ref", "branch", "tag" -> ref = value;
        case "subdir" -> path = value;
        default ->
            throw new InputException(
                origin, "a git address takes only the options ref, branch, tag and subdir.");
      }
    }
    if (!ref.isEmpty() && !isRef(ref)) {
      throw new InputException(origin, "this git address does not name a branch, tag or commit.");
    }
    if (!path.matches("[^\\\\:\\p{Cntrl}]*") || List.of(path.split("/", -1)).contains("..")) {
      throw new InputException(
          origin, "the path in this git address leads outside the repository.");
    }
    return Optional.of(
        new GitInclude(
            parts.group(1).replaceFirst("^github\\.com/", "https://$0"),
            ref.isEmpty() ? "HEAD" : ref,
            path.replaceFirst("^/+", "")));
  }

  public static boolean isRef(String ref) {
    return ref.matches("[^\\s~^:?*\\[\\\\\\p{Cntrl}]+")
        && !ref.contains("..")
        && !ref.startsWith("/")
        && !ref.endsWith("/");
  }

  /** As a source's name, from which its root is made. {@code address} has no credentials. */
  public String name(String address) {
    return "%s-%s.include-%s"
        .formatted(
            address.replaceFirst("(\\.git)?/*$", "").replaceFirst(".*[/:]", ""),
            Hashes.sha256(address).substring(0, 8),
            Hashes.sha256(ref).substring(0, 8));
  }

  /** The root of the included repository in which a path lies, if it does. */
  public static Optional<Path> rootOf(Path path) {
    return Optional.ofNullable(path.getRoot())
        .filter(_ -> path.getNameCount() > 0 && ROOT.matcher(path.getName(0).toString()).matches())
        .map(top -> top.resolve(path.getName(0)));
  }

  /** Where such a path lies below the stack's folder on a host. A new ref keeps the place. */
  public static Optional<String> placeOnHost(Path path) {
    return rootOf(path)
        .map(root ->
            ".includes/"
                + ROOT.matcher(root.getName(0).toString()).replaceFirst("$1")
                + "/"
                + Slashes.relative(root, path));
  }

  /**
   * Returns {@code path}, unless an included repository names it and it lies neither there nor in
   * {@code base}, which the including file chose.
   */
  public static Path confined(Path path, Origin namedAt, Path base) {
    Optional<Path> root = rootOf(namedAt.file());
    if (root.isPresent() && !path.startsWith(root.get()) && !path.startsWith(base)) {
      throw new InputException(namedAt, "this path leads outside the included repository.");
    }
    return path;
  }

  @Override
  public String toString() {
    return "an include at " + ref; // the URL may hold a token
  }
}
