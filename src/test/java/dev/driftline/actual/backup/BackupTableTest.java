package dev.driftline.actual.backup;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.Volume;
import dev.driftline.base.Json;
import dev.driftline.base.Slashes;
import dev.driftline.base.StackId;
import dev.driftline.mode.compose.backup.DataPlaces;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BackupTableTest {
  /** A change is its kind and its path: C for changed, A for added and D for deleted. */
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          nothing                |                                                           |                        |
          a hotfix               | C/app C/app/main.py                                       | /app/main.py           | /app/main.py
          a new folder goes whole | C/var C/var/lib A/var/lib/db A/var/lib/db/a A/var/lib/db/b | /var/lib/db/a /var/lib/db/b | /var/lib/db
          but not with a log     | A/db A/db/rows A/db/server.log A/db/server.pid            | /db/rows               | /db/rows
          or with a mount        | A/db A/db/rows A/db/mounted                               | /db/rows               | /db/rows
          a write-ahead log      | A/db A/db/000012.log                                      | /db/000012.log         | /db
          caches and temporaries | C/tmp A/tmp/1.log C/var C/var/cache A/var/cache/x C/root A/root/.cache A/root/.cache/x A/root/.ash_history A/run A/run/x | |
          compiled Python        | C/app A/app/__pycache__ A/app/__pycache__/a.pyc           |                        |
          a deleted file         | C/etc D/etc/motd                                          |                        |
          an empty folder        | A/empty                                                   |                        |
          a name that is no text | C/srv A/srv/caf\uFFFD A/srv/other                         | /srv/caf\uFFFD /srv/other | /srv
          """)
  void picksAContainersOwnFiles(String why, String changes, String files, String roots) {
    ArrayNode listed = Json.array();
    words(changes)
        .forEach(change ->
            listed
                .addObject()
                .put("Path", change.substring(1))
                .put("Kind", "CAD".indexOf(change.charAt(0))));
    Layer layer = Layer.of("id", listed, "/db/mounted"::equals, _ -> Set.of("/empty"));
    assertThat(layer.files()).isEqualTo(words(files));
    assertThat(layer.roots()).isEqualTo(words(roots));
  }

  @Test
  void everyFileLiesUnderExactlyOneRootAndNoRootHoldsWhatIsLeftOut() {
    Random random = new Random(13);
    List<String> names = List.of("a", "b", "c", "tmp", "x.log");
    for (int round = 0; round < 500; round++) {
      Set<String> paths = new TreeSet<>();
      for (int file = 0; file < 6; file++) {
        String path =
            random
                .ints(1 + random.nextInt(4), 0, names.size())
                .mapToObj(at -> "/" + names.get(at))
                .collect(Collectors.joining());
        paths.add(path);
        paths.addAll(Layer.above(path));
      }
      ArrayNode listed = Json.array();
      paths.forEach(path -> listed.addObject().put("Path", path).put("Kind", 1));
      Layer layer = Layer.of("id", listed, _ -> false, _ -> Set.of());
      for (String leaf :
          paths.stream()
              .filter(path -> paths.stream().noneMatch(other -> other.startsWith(path + "/")))
              .toList()) {
        boolean kept = !(leaf + "/").contains("/tmp/") && !leaf.endsWith(".log");
        assertThat(layer.roots().stream().filter(root -> Slashes.within(leaf, root)))
            .as("%s of %s", leaf, paths)
            .hasSize(kept ? 1 : 0);
      }
    }
  }

  /** The oldest first: S is finished, u is of a sync that failed, and f is what a failure left. */
  @ParameterizedTest
  @CsvSource({
    "SSS, 012",
    "SSSS, 123",
    "SSSu, 0123",
    "SSSuuuuu, 012367",
    "SSSufuf, 012356",
    "uSSS, 123",
    "SuSS, 0123",
    "uuuu, 023",
    "uSuuu, 0124"
  })
  void onlyAFinishedBackupDisplacesAnOlderOne(String made, String kept) {
    List<Backup> all =
        IntStream.range(0, made.length())
            .mapToObj(at -> backup(at, made.charAt(at)))
            .toList()
            .reversed();
    assertThat(
            Backup.retained(all).reversed().stream().map(Backup::id).collect(Collectors.joining()))
        .isEqualTo(kept);
  }

  @Test
  void whatAFailureLeftIsNeverTheLatest() {
    assertThat(
            Backup.among(
                    List.of(backup(1, 'f'), backup(0, 'u')),
                    Backup.LATEST,
                    new StackId("shop", "h1"))
                .id())
        .isEqualTo("0");
  }

  @Test
  void readsTheFirstVersionOfAnIndexAndDropsAPartThatLeadsOutside() throws IOException {
    String index =
        """
        {"id": "20270102-030405-7", "at": "2027-01-02T03:04:05Z", "cause": "sync", "finished": true, "finished_jobs": ["seed"], "parts": [
         {"folder": "1-db", "service": "db", "number": 1, "target": "/data", "image": "sha256:1", "image_name": "db:1", "undoes": "", "bytes": 4096, "source": {"volume": "shop_data"}},
         {"folder": "2-db", "service": "db", "number": 1, "target": "/../host", "bytes": 1}, {"folder": "..", "target": "/"}]}\
        """;
    ObjectNode labels =
        Json.object()
            .put("dev.driftline.serves", "shop")
            .put("dev.driftline.subject", "index-20270102-030405-7")
            .put("dev.driftline.note.v1", index);
    List<Volume> volumes =
        List.of(
            new Volume(
                Json.object()
                    .put("Name", "shop-driftline-index-20270102-030405-7-2")
                    .set("Labels", labels)),
            new Volume(Json.parse("{\"Name\": \"shop-driftline-backup-20270102-030405-7\"}")));
    assertThat(Backup.in(volumes, "shop"))
        .containsExactly(
            new Backup(
                "20270102-030405-7",
                Instant.parse("2027-01-02T03:04:05Z"),
                Backup.Cause.SYNC,
                true,
                List.of(
                    new Backup.Part(
                        "1-db",
                        "db",
                        1,
                        "/data",
                        DataSource.volume("shop_data"),
                        "sha256:1",
                        "db:1",
                        "",
                        4096)),
                Set.of("seed")));
    assertThat(Backup.in(volumes.subList(0, 1), "shop")).as("without its files").isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "/, true",
    "/etc, true",
    "/etc/localtime, true",
    "/var/run/docker.sock, true",
    "/run/dbus, true",
    "/dev/dri, true",
    "/lib/modules, true",
    "/var/log/nginx, true",
    "/home, true",
    "/etc/letsencrypt, false",
    "/home/ann/wiki, false",
    "/usr/local/app/data, false",
    "/var/lib/mysql, false",
    "/run/media/ann/disk, false",
    "/srv, false",
    "/tmp/shop/data, false"
  })
  void tellsTheHostsSystemFolders(String path, boolean system) {
    assertThat(DataPlaces.isSystem(path)).isEqualTo(system);
  }

  private static Backup backup(int at, char kind) {
    return new Backup(
        String.valueOf(at),
        Instant.ofEpochSecond(at),
        kind == 'f' ? Backup.Cause.FAILURE : Backup.Cause.SYNC,
        kind == 'S',
        List.of(),
        Set.of());
  }

  private static List<String> words(String text) {
    return text == null ? List.of() : List.of(text.split(" +"));
  }
}
