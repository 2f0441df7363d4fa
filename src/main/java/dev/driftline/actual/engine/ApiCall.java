package dev.driftline.actual.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One request to an engine.
 *
 * @param limit for the whole call, connecting included
 * @param cancelled asked a few times a second while the call runs
 */
public record ApiCall(
    Method method,
    ApiPath path,
    Map<String, String> headers,
    Body body,
    Duration limit,
    @Nullable BooleanSupplier cancelled) {
  private static final Duration READ_LIMIT = Duration.ofSeconds(30);
  static final Duration CHANGE_LIMIT = Duration.ofMinutes(2);
  private static final Body NO_BODY = new Body.Bytes(new byte[0]);

  /** What a request carries. */
  public sealed interface Body {
    @SuppressWarnings("ArrayRecordComponent") // never compared
    record Bytes(byte[] bytes) implements Body {}

    /** Written while it is sent, and so of any size. */
    @FunctionalInterface
    non-sealed interface Streamed extends Body {
      void writeTo(OutputStream out) throws IOException;
    }
  }

  public enum Method {
    GET,
    POST,
    PUT,
    DELETE
  }

  public static ApiCall get(ApiPath path) {
    return new ApiCall(Method.GET, path, Map.of(), NO_BODY, READ_LIMIT, null);
  }

  public static ApiCall post(ApiPath path, @Nullable JsonNode body) {
    byte[] bytes = body == null ? new byte[0] : Json.compact(body).getBytes(UTF_8);
    return change(Method.POST, path, "application/json", bytes);
  }

  static ApiCall putTar(ApiPath path, byte[] tar) {
    return change(Method.PUT, path, "application/x-tar", tar);
  }

  public static ApiCall uploadTar(ApiPath path, Body.Streamed tar) {
    return new ApiCall(
        Method.PUT, path, Map.of("Content-Type", "application/x-tar"), tar, CHANGE_LIMIT, null);
  }

  public static ApiCall delete(ApiPath path) {
    return new ApiCall(Method.DELETE, path, Map.of(), NO_BODY, CHANGE_LIMIT, null);
  }

  static ApiCall change(Method method, ApiPath path, String type, byte[] bytes) {
    return new ApiCall(
        method, path, Map.of("Content-Type", type), new Body.Bytes(bytes), CHANGE_LIMIT, null);
  }

  public ApiCall within(Duration newLimit) {
    return new ApiCall(method, path, headers, body, newLimit, cancelled);
  }

  public ApiCall until(BooleanSupplier isCancelled) {
    return new ApiCall(method, path, headers, body, limit, isCancelled);
  }

  public ApiCall withHeader(String name, String value) {
    if (value.contains("\r") || value.contains("\n")) {
      throw new IllegalArgumentException("A header has one line.");
    }
    Map<String, String> all = new HashMap<>(headers);
    all.put(name, value);
    return new ApiCall(method, path, Map.copyOf(all), body, limit, cancelled);
  }

  public boolean onlyReads() {
    return method == Method.GET;
  }

  /** Whether it may hold its connection for longer than other calls can wait for one. */
  public boolean isLong() {
    return limit.compareTo(CHANGE_LIMIT) > 0 || path.encoded().startsWith("/events");
  }

  @Override
  public String toString() {
    return method + " " + path.encoded().replaceFirst("\\?.*", ""); // headers may hold a password
  }
}
