package dev.driftline.actual.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LinesTest {
  @Test
  void linesDoNotDependOnHowFramesCutThem() throws IOException {
    byte[] text = "één\r\n\n三つ\nno end".getBytes(UTF_8);
    Random random = new Random(1);
    for (int round = 0; round < 200; round++) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      DataOutputStream frames = new DataOutputStream(bytes);
      for (int at = 0, size; at < text.length; at += size) {
        size = random.nextInt(text.length - at + 1);
        frames.writeInt(1 << 24);
        frames.writeInt(size);
        frames.write(text, at, size);
        frames.write(new byte[] {2, 0, 0, 0, 0, 0, 0, 2, '!', '\n'});
      }
      List<String> lines = new ArrayList<>();

      Lines.reader(false, lines::add).read(new ByteArrayInputStream(bytes.toByteArray()));

      assertThat(lines)
          .contains("!")
          .filteredOn(line -> !line.equals("!"))
          .containsExactly("één", "", "三つ", "no end");
    }
  }
}
