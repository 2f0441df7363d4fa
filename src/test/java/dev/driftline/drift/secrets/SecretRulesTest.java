package dev.driftline.drift.secrets;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Secret;
import dev.driftline.base.Shown;
import dev.driftline.desired.compose.load.ComposeLoader;
import dev.driftline.desired.compose.load.Requests;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.source.FolderFiles;
import dev.driftline.desired.source.FolderTree;
import dev.driftline.desired.source.OverlaidTree;
import dev.driftline.desired.source.SourceFiles;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which values are secret, by each of the rules, and which must stay readable. */
class SecretRulesTest {
  private static final SecretNames NAMES = new SecretNames(List.of());

  @TempDir Path folder;

  /** No third column means that it is shown as it is. */
  @ParameterizedTest(name = "{0}={1}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          AUTH                  | abc                                                  | (secret)
          KEY                   | abc                                                  | (secret)
          LICENSE               | abc                                                  | (secret)
          CREDENTIALS           | admin:abc                                            | (secret)
          smtpAuth              | abc                                                  | (secret)
          LDAP_BINDPW           | abc                                                  | (secret)
          AUTH_CODE             | 1234                                                 | (secret)
          ERLANG_COOKIE         | abc                                                  | (secret)
          PASSWORD_HASH         | abc                                                  | (secret)
          PASSWORD              | /abc                                                 | (secret)
          PASSWORD_FILE         | Hunter2!                                             | (secret)
          SLACK_WEBHOOK_URL     | https://chat.example.com/a/b                         | (secret)
          a.b.Authorization     | Bearer abc                                           | (secret)
          A                     | Bearer ab-1                                          | Bearer (secret)
          TLS_PEM               | -----BEGIN EC PRIVATE KEY----- abc                   | (secret)
          A                     | eyJhbGciOiJub25lIn0.eyJhIjoxfQ.abc                   | (secret)
          A                     | https://hooks.example.com/services/T0/B0/abc         | https://hooks.example.com/(secret)
          A                     | https://home.example.com/api/webhook/door            | https://home.example.com/api/webhook/(secret)
          A                     | https://ping.example/0b5c1a52-7d3e-4f0a-9c1b-2e6d8f4a7b90 | https://ping.example/(secret)
          A                     | https://kuma.example/api/push/abcdef                 | https://kuma.example/api/push/(secret)
          A                     | https://a.example/ping/Xk3Pq9Lm2Z?up=1               | https://a.example/ping/(secret)?up=1
          A                     | https://a.example/files/Win10Pro64                   |
          A                     | https://a.example/x?sig=abc&n=1                      | https://a.example/x?sig=(secret)&n=1
          A                     | a://u:one@h,b://u:two@i                              | a://u:(secret)@h,b://u:(secret)@i
          A                     | h3Tq9ZbX0nVw5KcD                                     | (secret)
          A                     | 9f86d081884c7d659a2feaa0c55ad015                     | (secret)
          A                     | k2m9x7q4w1z8r5t3v6b0n                                | (secret)
          A                     | ann:$2y$05$abcdefgh                                  | ann:(secret)
          A                     | {"db": {"password": "x", "port": 1}}                 | {"db": {"password": "(secret)", "port": 1}}
          A                     | rails['smtp_password'] = "a b"                       | rails['smtp_password'] = "(secret)"
          TZ                    | America/Argentina/Buenos_Aires                       |
          AUTHOR                | docs                                                 |
          KEYBOARD_LAYOUT       | de-latin1                                            |
          BYPASS_CACHE          | always                                               |
          VALKEY                | cache                                                |
          DB_PASSWORD_FILE      | /run/secrets/db_password                             |
          TLS_KEY               | /certs/server.key                                    |
          ALLOW_EMPTY_PASSWORD  | yes                                                  |
          TOKEN_TTL             | 15m                                                  |
          MAX_TOKENS            | 4096                                                 |
          AUTH_URL              | https://auth.example.com/oauth2/authorize            |
          WEBHOOK_URL           | https://n8n.example.com/                             |
          PWD                   | /app                                                 |
          a.routers.auth.rule   | Host("auth.example.com")                             |
          A                     | 7c4a8d09ca3762af61e59520943dc26494f8941b             |
          A                     | https://git.example/commit/7c4a8d09ca3762af61e59520943dc26494f8941b |
          PYTHON_SHA256         | 9f86d081884c7d659a2feaa0c55ad0159f86d081884c7d659a2feaa0c55ad015 |
          A                     | app@sha256:9f86d081884c7d659a2feaa0c55ad0159f86d081884c7d659a2feaa0c55ad015 |
          TENANT_ID             | 0b5c1a52-7d3e-4f0a-9c1b-2e6d8f4a7b90                 |
          A                     | GPU-0b5c1a52-7d3e-4f0a-9c1b-2e6d8f4a7b90             |
          A                     | -XX:+HeapDumpOnOutOfMemoryError -XX:+UseG1GC         |
          A                     | TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256                |
          A                     | db.c9akciq32xyz.eu-west-1.rds.example.com            |
          """)
  void aValueInTheComposeFile(String name, String value, @Nullable String shown) {
    assertThat(
            new Secrets(NAMES)
                .field("a", "labels." + name, Shown.of(value), Shown.of(value))
                .desired())
        .hasToString(shown == null ? value : shown);
  }

  @ParameterizedTest(name = "{0}={1}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          A       | hunter2                           | true
          A       | Summer2024                        | true
          A       | CANARY-7                          | true
          A       | s3cret                            | true
          A       | p@ss!                             | true
          A       | admin:changeme                    | true
          A       | my-secret-pw                      | true
          A       | xkqzvbwpfmtr                      | true
          A       | 7c4a8d09ca3762af61e59520943dc26494f8941b | true
          A_URL   | https://push.example.com/Xk3j9d   | true
          A_URL   | postgres://app:abc@db/app         | true
          A       | 8080                              | false
          A       | production                        | false
          A       | Europe/Zurich                     | false
          A       | Etc/GMT+1                         | false
          A       | en_US.UTF-8                       | false
          A       | v1.2.3-alpine3.19                 | false
          A       | 16-alpine                         | false
          A       | 512m                              | false
          A       | ./data/postgres16                 | false
          A       | web01                             | false
          A       | eu-west-1                         | false
          A       | postgres16.internal:5432          | false
          A       | 10.0.0.0/8,fd00::/8               | false
          A       | ops@example.com                   | false
          A       | My Wiki                           | false
          A       | */5 * * * *                       | false
          A       | -Xmx512m -Dfile.encoding=UTF-8    | false
          A       | ghcr.io/acme/app:sha-3f2a9c1      | false
          A       | https://wiki.example.com/api/v1?lang=en | false
          DB_HOST | postgres16                        | false
          COMMIT  | 7c4a8d09ca3762af61e59520943dc26494f8941b | false
          """)
  void aValueFromAnEnvFile(String name, String value, boolean secret) throws IOException {
    Files.writeString(folder.resolve(".env"), name + "='" + value + "'");
    Files.writeString(folder.resolve("own.env"), "OWN_" + name + "='" + value + "'");
    for (String attribute : List.of("environment: {B: '${" + name + "}'}", "env_file: own.env")) {
      String field = "environment." + (attribute.contains("$") ? "B" : "OWN_" + name);
      Project project = load("services: {a: {image: app, " + attribute + "}}", new FolderFiles());

      assertThat(
              Secrets.of(project, NAMES)
                  .field("a", field, Shown.of(value), Shown.of("old"))
                  .actual())
          .hasToString(secret ? Shown.MASK : "old");
      assertThat(new Redaction(project, NAMES).model().toString().contains(value))
          .isEqualTo(!secret);
    }
  }

  @Test
  void aPasswordThatIsAWordDoesNotHideThePathsAndAccountsThatHoldIt() {
    Secrets secrets = new Secrets(NAMES);
    secrets.learn("DB_PASSWORD", "postgres");
    BinaryOperator<String> shown =
        (field, value) ->
            String.valueOf(secrets.field("a", field, Shown.of(value), null).desired());

    assertThat(shown.apply("environment.PGDATA", "/var/lib/postgresql"))
        .isEqualTo("/var/lib/postgresql");
    assertThat(shown.apply("environment.DB_USER", "postgres")).isEqualTo("postgres");
    assertThat(shown.apply("volumes./data", "shop_postgres")).isEqualTo("shop_postgres");
    assertThat(shown.apply("environment.DBARG", "postgres")).isEqualTo(Shown.MASK);
    assertThat(shown.apply("command", "login postgres")).isEqualTo(Shown.MASK);
  }

  @Test
  void aVariableThatNamesAnImageIsASetting() throws IOException {
    Files.writeString(folder.resolve(".env"), "APP=Nightly7b");

    assertThat(
            Secrets.of(load("services: {a: {image: 'app:${APP}'}}", new FolderFiles()), NAMES)
                .text("app:Nightly7b"))
        .isEqualTo("app:Nightly7b");
  }

  @Test
  void aValueFromTheOverlay() throws IOException {
    Path overlay = Files.createDirectory(folder.resolve("private"));
    Files.writeString(
        overlay.resolve("more.yaml"),
        "services: {b: {image: app, environment: {A: hunter2, B: plain}}}");
    SourceFiles disk = new FolderFiles();
    Secrets secrets =
        Secrets.of(
            load(
                "include: [more.yaml]",
                new OverlaidTree(new FolderTree(folder, disk), folder, overlay, Set.of(), disk)),
            NAMES);
    secrets.learnOverlayFile(new Secret("port 80\nlogin Ann4Ever\n"));

    assertThat(secrets.text("hunter2 plain")).isEqualTo("(secret) plain");
    assertThat(
            secrets
                .field(
                    "b",
                    "volumes./a.conf.content",
                    Shown.of("port 80\nlogin Ann4Ever\n"),
                    Shown.of("port 81\nlogin Bob4Ever\n"))
                .actual())
        .hasToString("port 81\nlogin (secret)\n");
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          mysqladmin ping -uroot -pabc            | mysqladmin ping -uroot -p(secret)
          check -pAbc-1 now                       | check -p(secret) now
          run --password x --port 1               | run --password (secret) --port 1
          influx -password x                      | influx -password (secret)
          redis-cli -a x ping                     | redis-cli -a (secret) ping
          redis-server --masterauth x             | redis-server --masterauth (secret)
          curl -u ann:x http://web                | curl -u ann:(secret) http://web
          mysqladmin ping -p$MYSQL_ROOT_PASSWORD  |
          mysqladmin ping && mkdir -p data        |
          find . -path x -prune -print            |
          pg_isready -p5432 -p 5432               |
          run --key-file /etc/a.key --auth none   |
          """)
  void aCommandAsTextAndAsWords(String line, @Nullable String masked) {
    String shown = masked == null ? line : masked;
    Secrets secrets = new Secrets(NAMES);

    assertThat(secrets.text(line)).isEqualTo(shown);
    assertThat(secrets.words(List.of(line.split(" ")))).containsExactly(shown.split(" "));
    assertThat(secrets.words(List.of("sh", "-c", line))).containsExactly("sh", "-c", shown);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a dropped variable      | environment.DBARG | | hunter2 | null (secret)
          a renamed variable      | environment.DBARG | other | hunter2 | other (secret)
          a dropped setting       | environment.MODE  | | debug | null debug
          a field of such values  | environment.MODE  | Build7a | Build7b | Build7a Build7b
          a dropped word          | command           | run | run Hunter2 | run (secret)
          another program         | command           | node | python3 | node python3
          the live side is secret | environment.A     | abc | h3Tq9ZbX0nVw5KcD | (secret) (secret)
          """)
  void aLiveValueThatTheFilesDoNotAccountFor(
      String why, String field, @Nullable String desired, String actual, String shown) {
    Secrets.Sides sides =
        new Secrets(NAMES).field("a", field, Shown.ofNullable(desired), Shown.of(actual));

    assertThat(sides.desired() + " " + sides.actual()).isEqualTo(shown);
  }

  @ParameterizedTest
  @CsvSource({
    "A=b, DBARG, correcthorse, true",
    "'', DBARG, correcthorse, false",
    "A=b, DB_HOST, postgres, false",
    "A=b, STAGE, production, false",
    "A=b, COLOUR, red, false"
  })
  void aWordUnderADroppedName(String envFile, String name, String value, boolean secret)
      throws IOException {
    Files.writeString(folder.resolve(".env"), envFile);
    Project project = load("services: {a: {image: app}}", new FolderFiles());
    Secrets secrets = Secrets.of(project, NAMES);
    ObjectNode live = project.model().deepCopy();
    live.withObject("/services/a/environment").put(name, value);
    assertThat(secrets.field("a", "environment." + name, null, Shown.of(value)).actual())
        .hasToString(secret ? Shown.MASK : value);
    assertThat(LiveSecrets.in(live, project, project, secrets, NAMES)).hasSize(secret ? 1 : 0);
  }

  @Test
  void aShortNameOnANetworkIsMaskedInAFinding() throws IOException {
    Files.writeString(folder.resolve(".env"), "TOKEN=Ab");
    Secrets secrets =
        Secrets.of(
            load("services: {a: {image: app, hostname: '${TOKEN}'}}", new FolderFiles()), NAMES);

    assertThat(
            new ReportMasking(secrets)
                .findings(
                    List.of(Finding.warning(Kind.DNS, "Nothing answers to ab on network lab.")))
                .getFirst()
                .message())
        .isEqualTo("Nothing answers to (secret) on network lab.");
  }

  @Test
  void aSecretIsFoundEncodedAndAsAShortWord() {
    Secrets secrets = new Secrets(NAMES);
    secrets.learn("a \"b\"/c");
    secrets.learn("x9!");

    assertThat(secrets.text("a%20%22b%22%2Fc, a \\\"b\\\"/c, YSAiYiIvYw==, x9!"))
        .isEqualTo("(secret), (secret), (secret)==, (secret)");
  }

  @Test
  void nearlyEveryGeneratedTokenIsTold() {
    Random random = new Random(11);
    int missed = 0;
    for (int round = 0; round < 3_000; round++) {
      byte[] bytes = new byte[24 + random.nextInt(24)];
      random.nextBytes(bytes);
      for (String token :
          List.of(
              Base64.getEncoder().encodeToString(bytes),
              Base64.getUrlEncoder().encodeToString(bytes),
              HexFormat.of().formatHex(bytes))) {
        missed += new Secrets(NAMES).named("A", token).equals(Shown.MASK) ? 0 : 1;
      }
    }
    assertThat(missed).isLessThan(20);
  }

  @Test
  void anyTextIsMaskedWithoutAFaultAndKeepsItsLines() {
    List<String> parts =
        List.of(
            "pass",
            "key",
            "auth",
            "=",
            ":",
            "://",
            "@",
            "/",
            " ",
            "\n",
            "\"",
            "'",
            "\\",
            "-p",
            "--",
            "- ",
            "mysql",
            "curl -u",
            "${",
            "}",
            "|",
            "[",
            ",",
            ";",
            "x-",
            "hooks.",
            "h3Tq9ZbX",
            "Bearer ");
    Random random = new Random(13);
    for (int round = 0; round < 20_000; round++) {
      String text =
          random
              .ints(random.nextInt(12), 0, parts.size())
              .mapToObj(parts::get)
              .collect(Collectors.joining());
      Secrets secrets = new Secrets(NAMES);
      secrets.learnPrivate("A", text);
      secrets.words(List.of(text.split(" ", -1)));

      assertThat(secrets.document(text).split("\n", -1))
          .as(text)
          .hasSameSizeAs(text.split("\n", -1));
    }
  }

  private Project load(String compose, SourceFiles files) throws IOException {
    Files.writeString(folder.resolve("compose.yaml"), compose);
    return ComposeLoader.load(Requests.local(folder, "shop", Map.of()), files);
  }
}
