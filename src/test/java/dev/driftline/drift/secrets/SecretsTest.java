package dev.driftline.drift.secrets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.base.Shown;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretsTest {
  private final Secrets secrets = new Secrets(new SecretNames(List.of("licen*e")));

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          URL password         | postgres://app:p4ss@db/app              | postgres://app:(secret)@db/app
          with @ and / inside  | amqp://app:p@s/s@queue                  | amqp://app:(secret)@queue
          no user              | redis://:hunter2@cache                  | redis://:(secret)@cache
          token as user        | https://ghp_abc@example.com/x           | https://(secret)@example.com/x
          ssh user             | ssh://deploy@edge                       | ssh://deploy@edge
          port                 | http://db:5432/app                      | http://db:5432/app
          Go DSN               | app:hunter2@tcp(db:3306)/app            | app:(secret)@tcp(db:3306)/app
          connection string    | Server=db;Password=x1;User=app          | Server=db;Password=(secret);User=app
          query                | https://a.example/?x=1&token=abc&y=2    | https://a.example/?x=1&token=(secret)&y=2
          option and value     | redis-server --requirepass abc --save 1 | redis-server --requirepass (secret) --save 1
          quoted               | run --api-key "a b" now                 | run --api-key "(secret)" now
          option with equals   | run --db.password=abc                   | run --db.password=(secret)
          Driftline's own flag | use --rotate-secrets to replace it      | use --rotate-secrets to replace it
          the user's pattern   | LICENSE=abc MODE=abc                    | LICENSE=(secret) MODE=abc
          """)
  void masksWhatShowsByItsPlace(String why, String text, String masked) {
    assertThat(secrets.text(text)).isEqualTo(masked);
  }

  @Test
  void masksKnownValuesOfSixCharactersOrMore() {
    secrets.learn("DB_PASS", "sixsix");
    secrets.learn("DB_PWD", "five5");
    secrets.learn("DB_PASSWORD_FILE", "/run/secrets/db");
    assertThat(secrets.text("sixsix five5 /run/secrets/db"))
        .isEqualTo("(secret) five5 /run/secrets/db");
  }

  @Test
  void aLiveValueIsSecretWhenItsDesiredSideIs() {
    secrets.learn("rotated-value");
    Secrets.Sides sides =
        secrets.field(
            "a", "command", Shown.of("login rotated-value"), Shown.of("login earlier-value"));
    assertThat(sides.toString()).doesNotContain("value");
    assertThat(sides.actual().reveal()).isEqualTo("login earlier-value");
  }

  @Test
  void noKnownSecretSurvivesInAnyText() {
    Random random = new Random(7);
    Supplier<String> word =
        () ->
            random
                .ints(6 + random.nextInt(6), 0, 7)
                .mapToObj(at -> "ab=:@/-".substring(at, at + 1))
                .collect(Collectors.joining());
    for (int round = 0; round < 2000; round++) {
      Secrets fresh = new Secrets(new SecretNames(List.of()));
      String one = word.get();
      String two = word.get();
      fresh.learn(one);
      fresh.learn(two);
      assertThat(fresh.text(word.get() + one + two + word.get() + one)).doesNotContain(one, two);
    }
  }
}
