package dev.driftline.desired.resolve;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Json;
import dev.driftline.base.Worded;
import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Pattern;

/**
 * The forms in which SOPS stores a file. The content tells which, as names such as {@code prod.enc}
 * do not.
 */
enum SopsFormat implements Worded {
  DOTENV,
  INI,
  YAML,
  JSON,
  BINARY;

  private static final Pattern CIPHERTEXT =
      Pattern.compile(
          "ENC\\[AES256_GCM,data:[\\w+/=]*+,iv:[\\w+/=]{16,}+,tag:[\\w+/=]{16,}+,type:\\w++]");

  static boolean holdsCiphertext(String text) {
    return text.contains("ENC[") && CIPHERTEXT.matcher(text).find();
  }

  /** For a text that holds ciphertext. */
  static SopsFormat of(String text, Path file) {
    if (text.lines().anyMatch(line -> line.startsWith("sops_mac="))) {
      return DOTENV;
    }
    if (text.lines().anyMatch(line -> line.strip().equals("[sops]"))) {
      return INI;
    }
    try {
      JsonNode json = Json.parse(text);
      boolean wrapped =
          json.size() == 2 && json.path("data").isTextual() && !file.toString().endsWith(".json");
      return wrapped ? BINARY : JSON;
    } catch (IOException e) {
      return YAML;
    }
  }
}
