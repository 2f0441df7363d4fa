package dev.driftline.actual.transport;

import dev.driftline.actual.engine.ApiCall;
import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.engine.BodyReader;
import dev.driftline.actual.engine.EngineException;
import dev.driftline.actual.engine.Handshake;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One HTTP connection to an engine, with the API version agreed on it. */
final class Connection implements AutoCloseable {
  static final Duration CONNECT_LIMIT = Duration.ofSeconds(10);

  private static final int OLDEST_MINOR = 40;
  private static final int NEWEST_MINOR = 51;
  private static final Pattern VERSION = Pattern.compile("1\\.(\\d{1,4})");
  private static final ApiCall PING = ApiCall.get(ApiPath.of("/_ping"));

  private final Wire wire;
  private final Handshake handshake;
  private final String enginesVersion;

  private Connection(Wire wire, Handshake handshake, String enginesVersion) {
    this.enginesVersion = enginesVersion;
    this.wire = wire;
    this.handshake = handshake;
  }

  /**
   * On a failure, closing the wire is left to the caller, who may first want ssh's error output.
   */
  static Connection open(Wire wire, boolean local) throws IOException {
    Answer ping = wire.send("", PING);
    return new Connection(wire, negotiate(ping, local), ping.header("Api-Version"));
  }

  /** Closes the wire on a failure. */
  static Connection openOrClose(Wire wire, boolean local) throws IOException {
    try {
      return open(wire, local);
    } catch (IOException | RuntimeException e) {
      wire.close();
      throw e;
    }
  }

  Handshake handshake() {
    return handshake;
  }

  boolean isAlive() {
    try {
      Answer answer = wire.send("", PING);
      answer.text();
      return answer.leavesConnectionUsable();
    } catch (IOException e) {
      return false;
    }
  }

  /**
   * A service's spec is read and written whole, and a manager erases the fields that are newer than
   * the version of the call. So those calls use the engine's own.
   */
  Answer send(ApiCall call) throws IOException {
    boolean wholeSpec = call.path().template().startsWith("/services");
    return wire.send("/v" + (wholeSpec ? enginesVersion : handshake.apiVersion()), call);
  }

  /**
   * Sends all the reads before the first is answered. One that did not succeed is empty.
   *
   * @return fewer results than reads, if the connection is of no further use
   */
  <T> List<Optional<T>> pipeline(List<ApiCall> reads, BodyReader<T> reader) {
    List<Optional<T>> results = new ArrayList<>();
    try {
      wire.sendReads("/v" + handshake.apiVersion(), reads);
      while (results.size() < reads.size()) {
        Answer answer = wire.nextAnswer();
        T body = reader.read(answer.body());
        if (!answer.leavesConnectionUsable()) {
          break;
        }
        results.add(answer.status() == 200 ? Optional.of(body) : Optional.empty());
      }
    } catch (IOException e) {
      // The caller asks again for the rest, and so learns what is wrong.
    }
    return results;
  }

  @Override
  public void close() {
    wire.close();
  }

  private static Handshake negotiate(Answer ping, boolean local) throws IOException {
    String text = ping.text();
    Matcher version = VERSION.matcher(ping.header("Api-Version"));
    if (!version.matches()) {
      throw new EngineException(
          text.contains("HTTPS")
              ? "The engine expects TLS. Give this host a \"tls\" folder with ca.pem, cert.pem and key.pem."
              : "What answers there is not a Docker engine (HTTP "
                  + ping.status()
                  + " to a ping). Check the address.");
    }
    int minor = Integer.parseInt(version.group(1));
    if (minor < OLDEST_MINOR) {
      throw new EngineException(
          "The engine is too old (API "
              + version.group()
              + "). Upgrade it to Docker 20.10 or later.");
    }
    return new Handshake(
        "1." + Math.min(minor, NEWEST_MINOR), !ping.header("Libpod-Api-Version").isEmpty(), local);
  }
}
