package dev.driftline.feature.updates;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.driftline.actual.distribution.HttpRegistries;
import dev.driftline.actual.distribution.Registries;
import dev.driftline.actual.state.Platform;
import dev.driftline.base.Computer;
import dev.driftline.base.ImageReference;
import dev.driftline.base.Json;
import dev.driftline.base.StackId;
import dev.driftline.desired.git.Repo;
import dev.driftline.desired.workspace.UpdateRules;
import dev.driftline.desired.workspace.UpdateRules.Step;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.lab.Lab;
import dev.driftline.lab.ScriptedRegistry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UpdateCheckTest {
  private static final String OLD = "'created': '2024-01-01T00:00:00Z'";
  private static final String BASIC =
      Base64.getEncoder().encodeToString("ada:CANARY".getBytes(UTF_8));

  @TempDir Path home;
  private ScriptedRegistry registry;
  private Computer computer;
  private String running;

  @BeforeEach
  void start() throws IOException {
    registry = new ScriptedRegistry();
    computer =
        new Computer(
            Map.of("DRIFTLINE_HOME", home.toString(), "PATH", home.toString()), home, home);
    running = registry.publish("app:1.0.0");
  }

  @AfterEach
  void stop() throws IOException {
    registry.close();
  }

  @Test
  void readsFiveThousandTagsOnceForAllHostsAndLaterReadsNoManifest() {
    IntStream.range(1, 5000)
        .forEach(number ->
            registry.publish(
                "app:%d.%d.%d".formatted(1 + number / 1000, number / 100 % 10, number % 100),
                OLD,
                "linux/amd64"));
    List<UsedImage> images =
        Stream.of("atlas", "birch", "cedar")
            .map(host ->
                UsedImages.of(host, name("1.0.0"), running, "linux/amd64", UpdateRules.DEFAULT))
            .toList();

    UpdateResults first = UsedImages.check(computer, Map.of(), images);

    assertThat(first.updates())
        .hasSize(3)
        .allSatisfy(update ->
            assertThat(update.offers())
                .isEqualTo(
                    Map.of(Step.PATCH, "1.0.99", Step.MINOR, "1.9.99", Step.MAJOR, "5.9.99")));
    assertThat(registry.requests).filteredOn(line -> line.contains("/tags/")).hasSize(50);
    assertThat(registry.requests)
        .filteredOn(line -> line.endsWith("/1.0.0"))
        .containsExactly("HEAD /v2/app/manifests/1.0.0");

    registry.requests.clear();
    UpdateStore store = UpdateStore.of(Workspace.implicit(), computer);
    store.add(first, _ -> false);
    UpdateResults kept = UpdateStore.of(Workspace.implicit(), computer).read();
    assertThat(kept).isEqualTo(first);
    assertThat(UsedImages.check(computer, kept.facts(), images).updates().getFirst().offers())
        .hasSize(3);
    assertThat(registry.requests).noneMatch(line -> line.matches("GET .*/(manifests|blobs)/.*"));
  }

  @ParameterizedTest
  @CsvSource({
    "linux/amd64, 1.1.0",
    "linux/aarch64, 1.2.0",
    "linux/armv7l, 1.4.0",
    "linux/armv6l, 1.3.0",
    "linux/s390x,",
    "linux/aarch64 windows/amd64, 1.2.0",
    "linux/amd64 linux/aarch64,"
  })
  void offersOnlyWhatThePlatformRuns(String platform, String expected) {
    registry.publish("app:1.1.0", OLD, "linux/amd64", "unknown/unknown");
    registry.publish("app:1.2.0", OLD, "linux/arm64/v8", "windows/amd64");
    registry.publish("app:1.3.0", OLD, "linux/arm/v6");
    registry.publish("app:1.4.0", OLD, "linux/arm/v7");

    assertThat(check(platform, UpdateRules.DEFAULT).offers().get(Step.MINOR)).isEqualTo(expected);
  }

  @Test
  void aTagIsRebuiltOnlyWhereThePlatformsImageIs() {
    registry.publish("app:1.0.0", OLD, "linux/amd64", "linux/riscv64");
    assertThat(check().state()).isEqualTo(Update.State.CURRENT);

    String rebuilt =
        registry.publish("app:1.0.0", "'created': '2024-02-02T00:00:00Z'", "linux/amd64");
    assertThat(check().offers()).isEqualTo(Map.of(Step.DIGEST, rebuilt));
    UsedImage rolledBack =
        new UsedImage(
            new StackId("shop", "atlas"),
            "web",
            name("1.0.0"),
            name("1.0.0@" + running),
            null,
            List.of(running),
            List.of(Platform.parse("amd64")),
            true,
            false,
            UpdateRules.DEFAULT,
            "");
    assertThat(
            UsedImages.check(computer, Map.of(), List.of(rolledBack)).updates().getFirst().offers())
        .isEqualTo(Map.of(Step.DIGEST, rebuilt));
    assertThat(check("linux/amd64", UpdateRules.DEFAULT.skipping(rebuilt)).state())
        .isEqualTo(Update.State.CURRENT);
  }

  @Test
  void passesOverWhatIsTooYoung() {
    registry.publish("app:1.1.0");
    registry.publish(
        "app:1.2.0", "'created': '" + Instant.now().minus(Duration.ofDays(6)) + "'", "linux/amd64");

    assertThat(
            check("linux/amd64", new UpdateRules(List.of(), Step.MAJOR, "", Duration.ofDays(7)))
                .offers())
        .isEqualTo(Map.of(Step.MINOR, "1.1.0"));
    assertThat(
            check("linux/amd64", new UpdateRules(List.of(), Step.MAJOR, "", Duration.ofDays(5)))
                .offers())
        .isEqualTo(Map.of(Step.MINOR, "1.2.0"));
  }

  @Test
  void getsATokenWithAHelpersLoginOrAnIdentityToken() throws IOException {
    registry.login = BASIC;
    assertThat(check().error()).contains("docker login " + registry.domain());

    Lab.script(
        home.resolve("docker-credential-test"),
        "echo '{\"Username\": \"ada\", \"Secret\": \"CANARY\"}'");
    Files.writeString(
        Files.createDirectories(home.resolve(".docker")).resolve("config.json"),
        "{\"credsStore\": \"test\"}");
    registry.requests.clear();
    assertThat(check().state()).isEqualTo(Update.State.CURRENT);
    assertThat(registry.requests)
        .filteredOn(line -> line.contains(BASIC))
        .containsExactly("GET /token Basic " + BASIC);

    registry.login = "refresh_token=CANARY+1";
    logIn("\"identitytoken\": \"CANARY+1\"");
    assertThat(check().state()).isEqualTo(Update.State.CURRENT);
  }

  @Test
  void noCredentialsFollowARedirectOrALinkToAnotherServer() throws IOException {
    registry.login = BASIC;
    logIn("\"auth\": \"" + BASIC + "\"");
    try (ScriptedRegistry other = new ScriptedRegistry()) {
      other.publish("app:1.1.0");
      registry.interceptor =
          exchange -> {
            String path = exchange.getRequestURI().getPath();
            String there = "http://" + other.domain() + path;
            return path.endsWith("/list")
                ? ScriptedRegistry.answer(
                    exchange, 200, "{\"tags\": []}", "Link", "<" + there + ">; rel=\"next\"")
                : path.matches(".*(1.1.0|sha256:.*)")
                    && ScriptedRegistry.answer(exchange, 307, "", "Location", there);
          };
      assertThat(check().offers()).isEqualTo(Map.of(Step.MINOR, "1.1.0"));

      other.login = BASIC; // it now asks for the login itself
      assertThat(check().state()).isEqualTo(Update.State.UNKNOWN);
      assertThat(registry.requests).contains("HEAD /v2/app/manifests/1.1.0 Bearer for-app");
      assertThat(other.requests)
          .contains("GET /token")
          .noneMatch(line -> line.matches(".*(Basic|Bearer).*"));

      other.login = ""; // and now grants a token to anyone
      assertThat(check().offers()).isEqualTo(Map.of(Step.MINOR, "1.1.0"));
      assertThat(other.requests).noneMatch(line -> line.contains(BASIC));
    }
  }

  @Test
  void waitsAsRetryAfterSaysUnlessThatIsLong() {
    List<Instant> asked = new CopyOnWriteArrayList<>();
    registry.interceptor =
        exchange ->
            exchange.getRequestURI().getPath().endsWith("/list")
                && asked.add(Instant.now())
                && asked.size() == 1
                && ScriptedRegistry.answer(exchange, 429, "", "Retry-After", "1");
    assertThat(check().state()).isEqualTo(Update.State.CURRENT);
    assertThat(asked.getLast()).isAfterOrEqualTo(asked.getFirst().plusSeconds(1));

    registry.requests.clear();
    String later =
        DateTimeFormatter.RFC_1123_DATE_TIME.format(
            ZonedDateTime.now(ZoneOffset.UTC).plusMinutes(330));
    registry.interceptor =
        exchange ->
            exchange.getRequestMethod().equals("HEAD")
                && ScriptedRegistry.answer(exchange, 429, "", "Retry-After", later);
    assertThat(check().error()).endsWith("Try again in 5 h.");
    assertThat(registry.requests).containsExactly("GET /v2/", "HEAD /v2/app/manifests/1.0.0");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          500 | CANARY         | X        | x                                    | HTTP 500
          200 | <html>CANARY   | X        | x                                    | does not answer as a registry does
          404 | {}             | X        | x                                    | lists no tags
          200 | {"tags": []}   | Link     | </v2/app/tags/list?n=1>; rel="next"  | do not end
          302 | ''             | Location | /v2/app/tags/list                    | redirects without end
          302 | ''             | Location | ftp:CANARY                           | not valid
          """)
  void aBadAnswerIsUnknownAndIsNotQuoted(
      int status, String body, String header, String value, String expected) {
    registry.interceptor =
        exchange ->
            exchange.getRequestURI().getPath().endsWith("/list")
                && ScriptedRegistry.answer(exchange, status, body, header, value);

    Update update = check();

    assertThat(update.state()).isEqualTo(Update.State.UNKNOWN);
    assertThat(update.error()).contains(expected).doesNotContain("CANARY");
  }

  @Test
  void aSecureRegistryIsNeverAskedOverPlainHttp() {
    try (Registries registries = new HttpRegistries(computer)) {
      assertThatThrownBy(
              () -> registries.repository(ImageReference.parse(name("1.0.0")), false).tags())
          .hasMessageContaining("cannot read the registry");
    }
    assertThat(registry.requests).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "docker.io, false",
    "listed:5000, true",
    "localhost:5000, true",
    "192.0.2.130:5000, true",
    "192.0.2.127, false"
  })
  void takesInsecureRegistriesFromTheEngine(String domain, boolean insecure) throws IOException {
    JsonNode settings =
        Json.parse(
            """
            {"IndexConfigs": {"docker.io": {"Secure": true}, "listed:5000": {"Secure": false}},
             "InsecureRegistryCIDRs": ["127.0.0.0/8", "192.0.2.128/25"]}\
            """);

    assertThat(UsedImage.isInsecure(domain, settings)).isEqualTo(insecure);
  }

  @Test
  void trustsACertificateThatDockerHasOrAnyOfAnInsecureRegistry() throws Exception {
    Repo.run(
        home,
        home,
        "'%s/bin/keytool' -genkeypair -keystore keys -storepass secret -alias own -keyalg EC -dname CN=own -ext san=ip:127.0.0.1"
            .formatted(System.getProperty("java.home")));
    KeyStore keys = KeyStore.getInstance(home.resolve("keys").toFile(), "secret".toCharArray());
    KeyManagerFactory identity =
        KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    identity.init(keys, "secret".toCharArray());
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(identity.getKeyManagers(), null, null);
    HttpsServer server =
        HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setHttpsConfigurator(new HttpsConfigurator(tls));
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            ScriptedRegistry.answer(exchange, 200, "{\"tags\": [\"1\"]}");
          }
        });
    server.start();
    ImageReference image =
        ImageReference.parse("127.0.0.1:" + server.getAddress().getPort() + "/app");
    try (Registries before = new HttpRegistries(computer);
        Registries after = new HttpRegistries(computer)) {
      assertThatThrownBy(() -> before.repository(image, false).tags())
          .hasMessageContaining("certificate is not trusted");
      assertThat(before.repository(image, true).tags()).containsExactly("1");

      Files.write(
          Files.createDirectories(home.resolve(".docker/certs.d/" + image.domain()))
              .resolve("ca.crt"),
          keys.getCertificate("own").getEncoded());
      assertThat(after.repository(image, false).tags()).containsExactly("1");
    } finally {
      server.stop(0);
    }
  }

  private void logIn(String members) {
    computer =
        computer.with(
            "DOCKER_AUTH_CONFIG",
            "{\"auths\": {\"" + registry.domain() + "\": {" + members + "}}}");
  }

  private Update check() {
    return check("linux/amd64", UpdateRules.DEFAULT);
  }

  private Update check(String platform, UpdateRules rules) {
    return UsedImages.check(
            computer,
            Map.of(),
            List.of(UsedImages.of("atlas", name("1.0.0"), running, platform, rules)))
        .updates()
        .getFirst();
  }

  private String name(String tag) {
    return registry.domain() + "/app:" + tag;
  }
}
