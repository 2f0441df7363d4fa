package dev.driftline.desired.workspace;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Json;
import dev.driftline.base.Worded;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One entry of {@code notify}: where alerts go. It has either an address or a variable.
 *
 * @param variable the name of the one that holds the address
 */
public record Receiver(@Nullable String url, @Nullable String variable, Format format) {
  private static final List<String> KEYS = List.of("url", "url_from", "format");

  /** What the other end expects. */
  public enum Format implements Worded {
    WEBHOOK,
    NTFY,
    SLACK,
    DISCORD
  }

  static Receiver read(Setting item) {
    Section keys = Section.of(item, KEYS);
    Setting url = keys.get("url").orElse(null);
    Setting variable = keys.get("url_from").orElse(null);
    if ((url == null) == (variable == null)) {
      throw item.fault("each entry of \"notify\" needs either \"url\" or \"url_from\".");
    }
    if (url != null && webAddress(url.text()).isEmpty()) {
      throw url.mustBe("an address that starts with http:// or https://");
    }
    if (variable != null && !variable.text().matches("[A-Za-z_]\\w*")) {
      throw variable.mustBe("the name of a variable, such as OPS_WEBHOOK");
    }
    return new Receiver(
        url == null ? null : url.text(),
        variable == null ? null : variable.text(),
        keys.get("format").map(format -> format.choice(Format.values())).orElse(Format.WEBHOOK));
  }

  /** As the workspace file holds it. */
  public ObjectNode json() {
    ObjectNode json =
        url == null ? Json.object().put("url_from", variable) : Json.object().put("url", url);
    return format == Format.WEBHOOK ? json : json.put("format", format.word());
  }

  /** Throws if the variable is unset or holds no address. */
  public URI address(Computer computer) {
    Optional<String> written =
        variable == null ? Optional.ofNullable(url) : computer.variable(variable);
    String name = Objects.requireNonNullElse(variable, "The address");
    return webAddress(written.orElseThrow(() -> new DriftlineException(name + " is not set.")))
        .orElseThrow(() -> new DriftlineException(name + " is no http:// or https:// address."));
  }

  /** Without the address, which is all that it takes to post there. */
  @Override
  public String toString() {
    return format.word()
        + (url == null
            ? " from " + variable
            : webAddress(url).map(address -> " at " + address.getHost()).orElse(""));
  }

  private static Optional<URI> webAddress(String text) {
    try {
      return Optional.of(new URI(text.strip()))
          .filter(address -> address.getHost() != null && address.getPort() <= 65_535)
          .filter(address -> String.valueOf(address.getScheme()).matches("(?i)https?"));
    } catch (URISyntaxException e) {
      return Optional.empty();
    }
  }
}
