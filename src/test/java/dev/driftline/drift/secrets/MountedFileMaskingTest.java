package dev.driftline.drift.secrets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.base.Shown;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.Remedy;
import dev.driftline.drift.report.TextDiff;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MountedFileMaskingTest {
  private final Secrets secrets = new Secrets(new SecretNames(List.of()));

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          yaml          | app.yaml   | password: two words          | password: (secret)
          json          | app.json   | {"apiKey": "abc", "b": 1}    | {"apiKey": (secret)
          ini           | app.ini    | db_pass = x                  | db_pass = (secret)
          xml           | app.xml    | <Password>x</Password>       | <Password>(secret)
          redis         | redis.conf | requirepass x                | requirepass (secret)
          a replica     | redis.conf | masterauth x                 | masterauth (secret)
          commented out | redis.conf | ; requirepass x              | ; requirepass (secret)
          an account    | redis.conf | user ann on >x ~*            | user ann on >(secret)
          php           | app.php    | define('DB_PASSWORD', 'x');  | define('DB_PASSWORD', (secret)
          a directive   | a.conf     | SetEnv API_TOKEN x           | SetEnv API_TOKEN (secret)
          an env file   | .env       | MAILER=hunter2               | MAILER=(secret)
          a host        | Caddyfile  | reverse_proxy auth:9091      | reverse_proxy auth:9091
          prose         | app.conf   | ; the key is read once       | ; the key is read once
          header        | app.conf   | set "Bearer abcdefgh";       | set "Bearer (secret)";
          hash          | users.yaml | - "ann:$apr1$ab$cd"          | - "ann:(secret)"
          url           | app.conf   | db pg://u:x@db/app           | db pg://u:(secret)@db/app
          an upstream   | nginx.conf | proxy_pass http://web;       | proxy_pass http://web;
          a switch      | nginx.conf | server_tokens off;           | server_tokens off;
          a key's path  | nginx.conf | ssl_certificate_key /a/b.pem; | ssl_certificate_key /a/b.pem;
          by name       | acme.json  | {}                           | (secret)
          a private key | site.pem   | -----BEGIN PRIVATE KEY-----  | (secret)
          known         | app.conf   | login ann known-value        | (secret)
          """)
  void masks(String kind, String file, String line, String shown) {
    secrets.learn("known-value");

    assertThat(
            secrets.field("a", "volumes./etc/" + file + ".content", Shown.of(line), null).desired())
        .hasToString(shown);
  }

  @Test
  void aDiffShowsWhichMaskedLineChanged() {
    String same = "1\n2\n3\n4\n5\n";
    Secrets.Sides sides =
        secrets.field(
            "a",
            "volumes./a.conf.content",
            Shown.of(same + "token: new\nend\n"),
            Shown.of(same + "token: old\nend"));
    FieldComparison field =
        new FieldComparison(
            "volumes./a.conf.content",
            sides.desired(),
            sides.actual(),
            FieldComparison.Verdict.DIFFERS,
            Remedy.UPDATE,
            null,
            null);

    assertThat(
            TextDiff.of(field, Shown::text).stream()
                .map(row -> row.change() + " " + row.number() + " " + row.text()))
        .containsExactly(
            "GAP 0 2 lines match",
            "SAME 3 3",
            "SAME 4 4",
            "SAME 5 5",
            "REMOVED 6 token: (secret)",
            "REMOVED 7 end",
            "ADDED 6 token: (secret)",
            "ADDED 7 end",
            "GAP 0 only the source ends in a line break");
  }

  @Test
  void masksAValueOnTheLinesBelowItsName() {
    assertThat(secrets.document("password: |\n  a\n  b\napi_keys:\n- c\nport: 1\n"))
        .isEqualTo("password: |\n  (secret)\n  (secret)\napi_keys:\n- (secret)\nport: 1\n");
  }
}
