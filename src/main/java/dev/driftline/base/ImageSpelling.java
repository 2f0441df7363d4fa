package dev.driftline.base;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The grammar {@code [host[:port]/]path[:tag][@algorithm:hex]}. No pattern here repeats a group, so
 * time is linear and long input cannot overflow the stack.
 */
final class ImageSpelling {
  private static final String HUB = "docker.io";
  private static final String OLD_HUB = "index.docker.io";
  private static final int LONGEST_PATH = 255;
  private static final Pattern IMAGE_ID = Pattern.compile("[a-f0-9]{64}");
  private static final Pattern TAG = Pattern.compile("\\w[\\w.-]{0,127}");
  private static final Pattern DIGEST =
      Pattern.compile("sha256:[a-f0-9]{64}|sha384:[a-f0-9]{96}|sha512:[a-f0-9]{128}");
  private static final Pattern HOST_AND_PORT =
      Pattern.compile("(?:\\[[a-fA-F0-9:]++]|([a-zA-Z0-9.-]++))(?::[0-9]++)?");
  private static final Pattern WORD = Pattern.compile("[a-z0-9]++");
  private static final Pattern SEPARATOR = Pattern.compile("\\.|__?|-++");

  private final String written;
  private final @Nullable String host;
  private final String path;
  private final @Nullable String tag;
  private final @Nullable String digest;

  ImageSpelling(String written) {
    this.written = written;
    int at = written.indexOf('@');
    digest = at < 0 ? null : written.substring(at + 1);
    String name = at < 0 ? written : written.substring(0, at);
    int slash = name.indexOf('/');
    host = slash >= 0 && meansHost(name.substring(0, slash)) ? name.substring(0, slash) : null;
    String rest = host == null ? name : name.substring(slash + 1);
    int colon = rest.indexOf(':');
    tag = colon < 0 ? null : rest.substring(colon + 1);
    path = colon < 0 ? rest : rest.substring(0, colon);
  }

  ImageReference reference() {
    String domain = domain();
    String fullPath = isOfficial() ? "library/" + path : path;
    require(!IMAGE_ID.matcher(written).matches(), "64 hex digits are an image's ID, not a name");
    require(!written.contains("://"), "it cannot start with a scheme such as https://");
    require(!path.isEmpty(), "it has no repository name");
    require(isLowerCase(path), "the repository name must be in lower case");
    // Docker reads a first part that is no legal host, such as my_registry.local, as path.
    boolean legalHost = isHost(domain);
    require(legalHost || isPathPart(domain), "the registry is not a host with an optional port");
    require(
        Arrays.stream(path.split("/", -1)).allMatch(ImageSpelling::isPathPart),
        "each part of the name must be letters and digits, joined by . _ __ or -");
    require(
        fullPath.length() + (legalHost ? 0 : domain.length() + 1) <= LONGEST_PATH,
        "the repository name is longer than " + LONGEST_PATH + " characters");
    require(
        tag == null || TAG.matcher(tag).matches(),
        "a tag is 1 to 128 letters, digits, _ . and -, and does not start with . or -");
    require(
        digest == null || DIGEST.matcher(digest).matches(),
        "a digest is sha256:, sha384: or sha512: and all of its lower-case hex digits");
    return new ImageReference(
        domain,
        fullPath,
        Objects.requireNonNullElse(tag, digest == null ? "latest" : ""),
        Objects.requireNonNullElse(digest, ""));
  }

  List<String> steps() {
    List<String> steps = new ArrayList<>();
    if (host == null) {
      steps.add("no registry means docker.io");
    } else if (host.equals(OLD_HUB)) {
      steps.add("index.docker.io is docker.io");
    }
    if (isOfficial()) {
      steps.add("official images are under library/");
    }
    if (tag == null && digest == null) {
      steps.add("no tag means latest");
    }
    return List.copyOf(steps);
  }

  private String domain() {
    return host == null || host.equals(OLD_HUB) ? HUB : host;
  }

  private boolean isOfficial() {
    return domain().equals(HUB) && !path.contains("/");
  }

  private static boolean meansHost(String first) {
    return first.equals("localhost")
        || first.contains(".")
        || first.contains(":")
        || !isLowerCase(first);
  }

  private static boolean isLowerCase(String text) {
    return text.chars().noneMatch(Character::isUpperCase);
  }

  private static boolean isHost(String text) {
    Matcher parts = HOST_AND_PORT.matcher(text);
    if (!parts.matches()) {
      return false;
    }
    String name = parts.group(1);
    return name == null
        || Arrays.stream(name.split("\\.", -1))
            .noneMatch(label -> label.isEmpty() || label.startsWith("-") || label.endsWith("-"));
  }

  private static boolean isPathPart(String part) {
    String[] around = WORD.split(part, -1);
    return around.length > 1
        && around[0].isEmpty()
        && around[around.length - 1].isEmpty()
        && Arrays.stream(around, 1, around.length - 1).allMatch(SEPARATOR.asMatchPredicate());
  }

  /** The message leaves the spelling out, as a wrong one can be a URL with a password. */
  private static void require(boolean holds, String rule) {
    if (!holds) {
      throw new DriftlineException("Not a valid image reference: " + rule + ".");
    }
  }
}
