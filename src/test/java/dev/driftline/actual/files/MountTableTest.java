package dev.driftline.actual.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MountTableTest {
  private static final MountTable HOST =
      MountTable.parse(
          """
          20 1 8:1 / / rw - ext4 /dev/sda1 rw
          21 20 8:2 /@data /srv rw shared:2 - btrfs /dev/sda2 rw
          22 20 0:50 / /mnt/my\\040films rw - nfs4 nas:/films rw
          """);

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          the same file          | 8:1 /etc/app.conf          | ext4  | /etc/app.conf      | true
          replaced               | 8:1 /etc/app.conf//deleted | ext4  | /etc/app.conf      | false
          moved away             | 8:1 /opt/site.old          | ext4  | /opt/site          | false
          a link now leads on    | 8:1 /opt/release-1         | ext4  | /opt/release-2     | false
          the host's root        | 8:1 /                      | ext4  | /                  | true
          on a subvolume         | 8:2 /@data/app             | btrfs | /srv/app           | true
          a whole share          | 0:50 /                     | nfs4  | /mnt/my films      | true
          a share came too late  | 8:1 /mnt/my\\040films      | ext4  | /mnt/my films      | false
          out of a share's cache | 0:50 /a//deleted           | nfs4  | /mnt/my films/a    |
          """)
  void tellsWhetherAContainerHasWhatTheHostHas(
      String why, String mounted, String type, String path, Boolean expected) {
    MountTable own = MountTable.parse("90 80 " + mounted + " /target ro - " + type + " x rw");
    assertThat(own.shows("/target", HOST, path)).isEqualTo(Optional.ofNullable(expected));
    assertThat(own.shows("/through/a/link", HOST, path)).isEqualTo(Optional.ofNullable(expected));
  }

  @Test
  void readsAnyPathThatTheKernelEscapes() {
    Random random = new Random(11);
    for (int i = 0; i < 500; i++) {
      String path =
          "/"
              + random
                  .ints(8, 0, 8)
                  .mapToObj(at -> "a \t\n\\$é-".substring(at, at + 1))
                  .collect(Collectors.joining());
      String escaped =
          path.replace("\\", "\\134")
              .replace(" ", "\\040")
              .replace("\t", "\\011")
              .replace("\n", "\\012");
      assertThat(
              MountTable.parse("1 2 8:1 %s %<s rw - ext4 x rw\nrubbish".formatted(escaped)).rows())
          .containsExactly(new MountTable.Row("8:1", path, path, "ext4"));
    }
  }
}
