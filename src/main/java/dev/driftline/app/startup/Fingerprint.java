package dev.driftline.app.startup;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/**
 * Names the content of a folder's jars, whatever their dates and place. It reads only each jar's
 * index, which holds a checksum of every file in it.
 */
final class Fingerprint {
  private static final int END_RECORD = 22;
  private static final int END_SIGNATURE = 0x06054b50;
  private static final int INDEX_SIZE_AT = 12;

  // Two polynomials make 64 bits, at a small part of a cold SHA-256's cost.
  private final Checksum high = new CRC32();
  private final Checksum low = new CRC32C();
  private final byte[] buffer = new byte[64 * 1024];

  private Fingerprint() {}

  static String of(File folder) throws IOException {
    String[] names = folder.list();
    if (names == null) {
      throw new IOException("Cannot list " + folder);
    }
    Arrays.sort(names);
    Fingerprint print = new Fingerprint();
    for (String name : names) {
      if (name.endsWith(".jar")) {
        print.add(new File(folder, name));
      }
    }
    return HexFormat.of().toHexDigits(print.high.getValue() << Integer.SIZE | print.low.getValue());
  }

  private void add(File jar) throws IOException {
    byte[] name = jar.getName().getBytes(StandardCharsets.UTF_8);
    add(name, name.length);
    try (RandomAccessFile file = new RandomAccessFile(jar, "r")) {
      file.seek(indexStart(file));
      for (int count = file.read(buffer); count >= 0; count = file.read(buffer)) {
        add(buffer, count);
      }
    }
  }

  private void add(byte[] bytes, int count) {
    high.update(bytes, 0, count);
    low.update(bytes, 0, count);
  }

  /** The start of the file, if it does not end as a plain zip does. */
  private long indexStart(RandomAccessFile file) throws IOException {
    long endAt = file.length() - END_RECORD;
    if (endAt < 0) {
      return 0;
    }
    file.seek(endAt);
    file.readFully(buffer, 0, END_RECORD);
    ByteBuffer end = ByteBuffer.wrap(buffer).order(ByteOrder.LITTLE_ENDIAN);
    return end.getInt(0) == END_SIGNATURE
        ? Math.max(0, endAt - Integer.toUnsignedLong(end.getInt(INDEX_SIZE_AT)))
        : 0;
  }
}
