package dev.driftline.actual.distribution;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Json;
import java.util.List;

/**
 * One platform's image, as its registry describes it.
 *
 * @param id the digest of its config, which is its ID in Docker's classic image store
 * @param json that config
 * @param layerSizes compressed, in bytes, the lowest layer first
 */
public record RemoteImage(String id, JsonNode json, List<Long> layerSizes) {
  /** The defaults that it gives its containers. */
  public JsonNode config() {
    return json.path("config");
  }

  /** The layers' digests as a host lists them. */
  public List<String> layers() {
    return Json.strings(json.path("rootfs").path("diff_ids"));
  }

  public String created() {
    return Json.text(json.path("created"));
  }
}
