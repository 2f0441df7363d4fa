package dev.driftline.app.cli.output;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.app.cli.SampleReport;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class TextViewsTest {
  private static final Badges BADGES = new Badges(true);

  private static String text(List<Line> lines) {
    return lines.stream().map(line -> line.text(false) + "\n").collect(Collectors.joining());
  }

  @Test
  void status() {
    assertThat(text(new StatusText(BADGES).lines(SampleReport.REPORT)))
        .isEqualTo(
            """
            STACK    HOST   SYNC         HEALTH      SERVICES
            shop     atlas  ~ Drifted    ● Healthy   1 drifted
            metrics  atlas  - Unmanaged  ✗ Degraded

            shop on atlas
              ~ Drift  web: environment.TOKEN differs.  compose.yaml:12
                         desired  (secret)
                         actual   (not set)
              ~ Drift  web: A writable mount changes.
                         To go ahead all the same, sync with --accept-mount-changes.
              i Note   An update is available.

            host birch  ✗ Unreachable  Connection refused.

            2 stacks on 2 hosts: 1 unmanaged, 1 drifted. 1 host unreachable.
            """);
  }

  @Test
  void diffFoldsWhatMatches() {
    assertThat(text(new DiffText(BADGES, false).lines(SampleReport.REPORT)))
        .startsWith(
            """
            shop on atlas  ~ Drifted  ● Healthy
              web  ~ Drifted  ● Healthy
                           FIELD              DESIRED   ACTUAL     REMEDY    SOURCE
                ~ Differs  environment.TOKEN  (secret)  (not set)  recreate  compose.yaml:12
                ~ Differs  volumes            (below)   (below)    manual    compose.yaml:12
                             desired  /srv/shop/a-folder-with-a-long-name:/data
                             actual   data:/data
                             The data stays in the volume.
                = 1 field matches
              network shop_default  + Missing
              ~ Drift  web: A writable mount changes.
            """);
    assertThat(text(new DiffText(BADGES, true).lines(SampleReport.REPORT)))
        .contains("= Matches  image", "Compose project shop (its labels)");
  }

  @Test
  void plan() {
    assertThat(text(new PlanText(BADGES).lines(List.of(SampleReport.PLAN))))
        .isEqualTo(
            """
            shop on atlas  ~ Drifted  ● Healthy
              + create    network shop_default  it is missing
              ± recreate  shop-web-1            environment.TOKEN differs
                            environment.TOKEN: (not set) -> (secret)
                            volumes: data:/data -> /srv/shop/a-folder-with-a-long-name:/data
              ! Caution  A revert does not undo what was written to a volume.
              Left alone:
                ~ Drift  web: A writable mount changes.
                           To go ahead all the same, sync with --accept-mount-changes.
                ~ Drift  old: No file declares it.
                           To remove it, sync with --prune.

            Plan: 1 to create, 1 to recreate. 2 differences left alone.
            """);
  }

  @Test
  void aTerminalWithoutUnicodeGetsAscii() {
    Badges ascii = new Badges(false);

    assertThat(text(new DiffText(ascii, true).lines(SampleReport.REPORT))).isASCII();
    assertThat(text(new PlanText(ascii).lines(List.of(SampleReport.PLAN)))).isASCII();
  }
}
