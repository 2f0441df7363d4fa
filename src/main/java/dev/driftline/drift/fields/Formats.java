package dev.driftline.drift.fields;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Json;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Normalises the engine's plain values into Compose's words. Null stands for not set. */
public final class Formats {
  private static final String BYTE_UNITS = "bkmgt";

  /** By their numbers on Linux, from 1. */
  private static final List<String> SIGNALS =
      List.of(
          ("HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD CONT "
                  + "STOP TSTP TTIN TTOU URG XCPU XFSZ VTALRM PROF WINCH IO PWR SYS")
              .split(" "));

  private static final Pattern WORD = Pattern.compile("\\S+");
  private static final Pattern ROOT_ID = Pattern.compile("(?<=^|:)0(?=:|$)");
  private static final int RTMIN = 34;
  private static final int RTMAX = 64;

  /** Compose works out CPUs in single precision, and other clients exactly. */
  private static final MathContext CPU_PRECISION = new MathContext(6);

  private Formats() {}

  public static @Nullable Value text(JsonNode node) {
    return Json.text(node).isEmpty() ? null : Value.of(node.asText());
  }

  public static @Nullable Value flag(JsonNode node) {
    return node.asBoolean() ? Value.of("true") : null;
  }

  public static @Nullable Value number(JsonNode node) {
    return node.asLong() == 0 ? null : Value.of(node.asText());
  }

  /** A limit where zero and less mean none. */
  public static @Nullable Value limit(JsonNode node) {
    return node.asLong() > 0 ? number(node) : null;
  }

  public static @Nullable Value bytes(JsonNode node) {
    return node.asLong() > 0 ? Value.of(byteSize(node.asLong())) : number(node);
  }

  public static String byteSize(long bytes) {
    long amount = bytes;
    int unit = 0;
    for (; amount != 0 && amount % 1024 == 0 && unit < BYTE_UNITS.length() - 1; unit++) {
      amount /= 1024;
    }
    return Long.toString(amount) + BYTE_UNITS.charAt(unit);
  }

  public static @Nullable Value cpus(JsonNode nanos) {
    return nanos.asLong() == 0
        ? null
        : Value.of(
            BigDecimal.valueOf(nanos.asLong(), 9)
                .round(CPU_PRECISION)
                .stripTrailingZeros()
                .toPlainString());
  }

  public static @Nullable Value nanos(JsonNode node) {
    return node.asLong() == 0 ? null : duration(Duration.ofNanos(node.asLong()));
  }

  public static @Nullable Value seconds(JsonNode node) {
    return node.isNumber() ? duration(Duration.ofSeconds(node.asLong())) : null;
  }

  private static Value duration(Duration duration) {
    return Value.of(duration.toString().substring("PT".length()).toLowerCase(Locale.ROOT));
  }

  public static @Nullable Value ordered(JsonNode items) {
    return items.isEmpty() ? null : Value.listing(Json.strings(items));
  }

  public static @Nullable Value unordered(JsonNode items) {
    return items.isEmpty() ? null : Value.unordered(Json.strings(items).stream());
  }

  public static @Nullable Value command(JsonNode words) {
    if (!words.isArray()) {
      return null;
    }
    List<String> all = Json.strings(words);
    return all.isEmpty() || all.equals(List.of(""))
        ? Value.none("[]")
        : Value.of(commandLine(all), String.join("\0", all) + "\0");
  }

  /** Quotes but never escapes, so that a secret inside a word can still be found and masked. */
  static String commandLine(List<String> words) {
    return words.stream()
        .map(word ->
            WORD.matcher(word).matches()
                ? word
                : word.contains("'") ? '"' + word + '"' : "'" + word + "'")
        .collect(Collectors.joining(" "));
  }

  public static @Nullable Value healthTest(JsonNode test) {
    List<String> words = Json.strings(test);
    if (words.isEmpty()) {
      return null;
    }
    return words.getFirst().equals("NONE") ? Value.none("disabled") : command(test);
  }

  public static @Nullable Value signal(JsonNode node) {
    String name = Json.text(node).toUpperCase(Locale.ROOT);
    name = name.startsWith("SIG") ? name.substring("SIG".length()) : name;
    return name.isEmpty()
        ? null
        : Value.of("SIG" + (name.matches("[1-9]\\d?") ? signalName(Integer.parseInt(name)) : name));
  }

  private static String signalName(int number) {
    if (number <= SIGNALS.size()) {
      return SIGNALS.get(number - 1);
    }
    if (number < RTMIN || number > RTMAX) {
      return Integer.toString(number);
    }
    String name =
        number - RTMIN <= RTMAX - number
            ? "RTMIN+" + (number - RTMIN)
            : "RTMAX-" + (RTMAX - number);
    return name.replaceFirst("[+-]0$", "");
  }

  public static @Nullable Value user(JsonNode node) {
    String user = Json.text(node);
    return user.isEmpty() ? null : Value.of(user, "=" + ROOT_ID.matcher(user).replaceAll("root"));
  }

  public static @Nullable Value directory(JsonNode node) {
    return Json.text(node).isEmpty() ? null : Value.of(cleanPath(node.asText()));
  }

  /** Without doubled or trailing slashes and dots. Not a {@code Path}: the host may differ. */
  public static String cleanPath(String path) {
    if (!path.startsWith("/")
        || !(path.endsWith("/") || path.contains("//") || path.contains("/."))) {
      return path;
    }
    Deque<String> parts = new ArrayDeque<>();
    for (String part : path.split("/", -1)) {
      if (part.equals("..")) {
        parts.pollLast();
      } else if (!part.isEmpty() && !part.equals(".")) {
        parts.add(part);
      }
    }
    return "/" + String.join("/", parts);
  }

  public static @Nullable Value restart(JsonNode policy) {
    String name = Json.text(policy.path("Name"));
    int attempts = name.equals("on-failure") ? policy.path("MaximumRetryCount").asInt() : 0;
    return name.isEmpty() ? null : Value.of(attempts > 0 ? name + ":" + attempts : name);
  }

  public static @Nullable Value address(JsonNode node) {
    return Json.text(node).isEmpty() ? null : Value.of(Addresses.canonical(node.asText()));
  }

  public static @Nullable Value addresses(JsonNode items) {
    return items.isEmpty()
        ? null
        : Value.listing(Json.strings(items).stream().map(Addresses::canonical));
  }

  public static @Nullable Value extraHosts(JsonNode items) {
    return items.isEmpty()
        ? null
        : Value.unordered(
            Json.strings(items).stream()
                .map(entry -> entry.split("[:=]", 2))
                .map(parts -> parts[0] + "=" + Addresses.canonical(parts[parts.length - 1])));
  }

  /** {@code KEY=value}, or a bare {@code KEY}, which unsets the image's variable. */
  public static Value variable(JsonNode entry) {
    int equals = entry.asText().indexOf('=');
    return equals < 0 ? Value.none("(unset)") : Value.of(entry.asText().substring(equals + 1));
  }

  public static String variableName(JsonNode entry) {
    int equals = entry.asText().indexOf('=');
    return equals < 0 ? entry.asText() : entry.asText().substring(0, equals);
  }

  public static Value ulimit(JsonNode limit) {
    long soft = limit.path("Soft").asLong();
    long hard = limit.path("Hard").asLong();
    return Value.of(soft == hard ? Long.toString(soft) : "soft " + soft + ", hard " + hard);
  }

  /** Podman says {@code RLIMIT_NOFILE}. */
  public static String ulimitName(JsonNode limit) {
    return limit.path("Name").asText().toLowerCase(Locale.ROOT).replace("rlimit_", "");
  }

  public static Format perDevice(String amount, Function<Long, String> spell) {
    return devices ->
        devices.isEmpty()
            ? null
            : Value.unordered(
                devices
                    .valueStream()
                    .map(each ->
                        each.path("Path").asText()
                            + ": "
                            + spell.apply(each.path(amount).asLong())));
  }

  public static String hooks(JsonNode hooks) {
    return hooks
        .valueStream()
        .map(hook -> commandLine(Json.strings(hook.path("command"))))
        .collect(Collectors.joining("; "));
  }

  /** An object's entries as sorted {@code key=value} items. */
  public static Stream<String> pairs(JsonNode object) {
    return object.propertyStream().map(e -> e.getKey() + "=" + Json.text(e.getValue())).sorted();
  }
}
