package dev.driftline.actual.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.driftline.base.DriftlineException;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.regex.Pattern;

/**
 * A path and query of the Engine API, without the version. Values are escaped as they go in.
 *
 * @param template has none of the values, and so is safe to log
 */
public record ApiPath(String template, String encoded) {
  private static final Pattern PLACE = Pattern.compile("\\{}");

  /** Fills each {@code {}} with the next value. A slash in a value is kept, as image names need. */
  public static ApiPath of(String template, String... values) {
    String[] parts = PLACE.split(template, -1);
    StringBuilder path = new StringBuilder(parts[0]);
    for (int i = 1; i < parts.length; i++) {
      String value = values[i - 1];
      if (Arrays.asList(value.split("/", -1)).contains("..")) {
        throw new DriftlineException("\"" + value + "\" is not a name that Docker allows.");
      }
      path.append(escape(value).replace("%2F", "/")).append(parts[i]);
    }
    return new ApiPath(template, path.toString());
  }

  public ApiPath with(String parameter, String value) {
    return new ApiPath(
        template, encoded + (encoded.contains("?") ? "&" : "?") + parameter + "=" + escape(value));
  }

  private static String escape(String value) {
    return URLEncoder.encode(value, UTF_8).replace("+", "%20");
  }
}
