package dev.driftline.base.yaml;

import java.time.DateTimeException;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The unquoted scalars that Compose's YAML library takes for a point in time. */
public final class YamlTimestamps {
  private static final Pattern TIMESTAMP =
      Pattern.compile(
          "(\\d{4})-(\\d\\d?)-(\\d\\d?)(?:([Tt ])(\\d\\d?):(\\d\\d?):(\\d\\d?)(?:\\.(\\d+))?(Z|[-+]\\d\\d:\\d\\d)?)?");

  private YamlTimestamps() {}

  public static Optional<OffsetDateTime> parse(String text) {
    if (!text.startsWith("-", 4)) {
      return Optional.empty();
    }
    Matcher parts = TIMESTAMP.matcher(text);
    if (!parts.matches()) {
      return Optional.empty();
    }
    String zone = parts.group(9);
    boolean needsZone = "T".equalsIgnoreCase(parts.group(4));
    if (needsZone != (zone != null)) {
      return Optional.empty();
    }
    String nanos = (Objects.toString(parts.group(8), "") + "000000000").substring(0, 9);
    try {
      return Optional.of(
          OffsetDateTime.of(
              number(parts, 1),
              number(parts, 2),
              number(parts, 3),
              number(parts, 5),
              number(parts, 6),
              number(parts, 7),
              Integer.parseInt(nanos),
              zone == null ? ZoneOffset.UTC : ZoneOffset.of(zone)));
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }

  private static int number(Matcher parts, int group) {
    return Integer.parseInt(Objects.toString(parts.group(group), "0"));
  }
}
