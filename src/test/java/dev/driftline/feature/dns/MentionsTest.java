package dev.driftline.feature.dns;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MentionsTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a URL                 | CACHE         | redis://cache:6379/0                  | cache
          with credentials      | DSN           | postgres://app:p@ss@DB/shop?ssl=true  | db
          a JDBC URL            | SOURCE        | jdbc:postgresql://db:5432/shop        | db
          host and port         | BACKEND       | api:8080                              | api
          a list                | KAFKA_BROKERS | one:9092,two:9092                     | one two
          a replica set         | MONGO         | mongodb://one:27017,two:27017/shop    | one two
          Go's MySQL form       | DSN           | app:pw@tcp(db:3306)/shop              | db
          key and value         | DSN           | user=app host=db dbname=cache         | db
          a connection string   | CONNECTION    | Server=db;Database=cache              | db
          a flag                | OPTS          | -Dupstream=api:8080                   | api
          a telling variable    | DB_HOST       | db                                    | db
          a telling run-on      | PGHOST        | db                                    | db
          a driver's name       | CACHE_DRIVER  | redis                                 | ''
          a database's name     | POSTGRES_DB   | db                                    | ''
          an image              | FALLBACK      | postgres:17                           | ''
          a path                | DB_URL        | /var/lib/db                           | ''
          its own names         | ALLOWED_HOSTS | web,api                               | ''
          what to skip          | no_proxy      | db:5432                               | ''
          another host's path   | SITE          | https://example.com/db                | example.com
          """)
  void findsHosts(String why, String variable, String value, String hosts) {
    assertThat(String.join(" ", Mentions.in(variable, value))).isEqualTo(hosts);
  }

  @Test
  void whateverTheValueItFindsOnlyPartsOfIt() {
    Random random = new Random(6);
    List<String> parts =
        List.of(
            "://",
            "@",
            ":",
            "/",
            "=",
            "host=",
            "db",
            "5432",
            "99999999999",
            ",",
            " ",
            "é",
            "\n",
            "[");
    for (int i = 0; i < 5000; i++) {
      String value =
          random
              .ints(random.nextInt(9), 0, parts.size())
              .mapToObj(parts::get)
              .collect(Collectors.joining());
      assertThat(Mentions.in("DB_HOST", value))
          .allSatisfy(host -> assertThat(value).contains(host));
    }
  }
}
