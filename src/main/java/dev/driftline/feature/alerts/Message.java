package dev.driftline.feature.alerts;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.driftline.base.Json;
import dev.driftline.desired.workspace.Receiver;
import dev.driftline.feature.timeline.Event;
import dev.driftline.feature.timeline.EventJson;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * An alert as one kind of receiver takes it. Whatever a host or a file said in it stays plain text.
 */
record Message(Map<String, String> headers, String body) {
  private static final Map<String, String> JSON = Map.of("Content-Type", "application/json");

  /**
   * Below Discord's 2,000 characters, and even with three bytes to each near ntfy's 4,096 bytes.
   */
  private static final int LONGEST = 950;

  private static final int SUPPRESS_EMBEDS = 4;

  /** {@code @here} and {@code <@U1>}, and Slack's {@code <!channel>} and {@code <#C1>}. */
  private static final Pattern MENTION = Pattern.compile("@(?!sha256:)|<(?=[!#])");

  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}&&[^\\n]]");
  private static final Pattern MARKDOWN = Pattern.compile("[\\\\*_~`|>#\\[\\]<-]");

  static Message of(Event alert, Receiver.Format format) {
    String title = plain(alert.title()).replace('\n', ' ');
    String text = plain(alert.text());
    String both = cut((title + "\n" + text).strip());
    return switch (format) {
      case WEBHOOK ->
          json(
              Json.mapScalars(
                  EventJson.write(alert)
                      .put("text", cut((alert.title() + "\n" + alert.text()).strip())),
                  value -> value.isTextual() ? TextNode.valueOf(plain(value.asText())) : value));
      case NTFY ->
          new Message(
              Map.of(
                  "Content-Type",
                  "text/plain; charset=utf-8",
                  "Title",
                  header(title),
                  "Priority",
                  alert.change().isProblem() && !alert.change().isDrift() ? "high" : "default",
                  "Tags",
                  alert.change().isProblem() ? "warning" : "white_check_mark"),
              cut(text.isEmpty() ? title : text));
      case SLACK ->
          json(
              Json.object()
                  .put("text", both.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"))
                  .put("mrkdwn", false)
                  .put("unfurl_links", false)
                  .put("unfurl_media", false));
      case DISCORD ->
          json(
              Json.object()
                  .put("content", MARKDOWN.matcher(both).replaceAll("\\\\$0"))
                  .put("flags", SUPPRESS_EMBEDS)
                  .set("allowed_mentions", Json.object().set("parse", Json.array())));
    };
  }

  private static Message json(JsonNode body) {
    return new Message(JSON, Json.compact(body));
  }

  /** A space of no width breaks a mention, also in whatever chat a plain webhook leads to. */
  private static String plain(String text) {
    return MENTION.matcher(CONTROL.matcher(text).replaceAll(" ")).replaceAll("$0\u200b");
  }

  private static String cut(String text) {
    return text.length() <= LONGEST
        ? text
        : text.substring(0, text.offsetByCodePoints(LONGEST, -1)) + "…";
  }

  /** In the encoding of RFC 2047, unless it is all ASCII. */
  private static String header(String text) {
    return text.matches("[ -~]*")
        ? text
        : "=?UTF-8?B?"
            + Base64.getEncoder().encodeToString(text.getBytes(StandardCharsets.UTF_8))
            + "?=";
  }
}
