package dev.driftline.actual.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.driftline.actual.engine.ApiCall;
import dev.driftline.actual.engine.Archives;
import dev.driftline.actual.engine.BodyReader;
import dev.driftline.actual.engine.Engine;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** Carries a layer's files through the Engine API, which reaches them on every storage driver. */
record LayerStream(Engine engine, Progress progress) {
  /** Into {@code folder} of the helper's backup, with the folders above them. */
  void save(Layer layer, String helper, String folder) {
    Set<String> roots = Set.copyOf(layer.roots());
    Set<String> paths = new TreeSet<>(roots);
    roots.forEach(root -> paths.addAll(Layer.above(root)));
    upload(
        helper,
        "/backup",
        out -> {
          TarArchiveOutputStream tar = new TarArchiveOutputStream(out, UTF_8.name());
          tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
          tar.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_POSIX);
          tar.setAddPaxHeadersForNonAsciiNames(true);
          for (String path : paths) {
            // A folder that is listed as a file has only had its time changed.
            boolean whole =
                roots.contains(path) && Collections.binarySearch(layer.files(), path) < 0;
            download(
                layer.containerId(),
                path,
                in ->
                    repack(
                        new TarArchiveInputStream(in, UTF_8.name()),
                        tar,
                        folder + path.substring(0, path.lastIndexOf('/') + 1),
                        whole));
            progress.bytes().accept(tar.getBytesWritten());
          }
          tar.finish();
        });
  }

  void restore(String helper, String folder, String containerId) {
    upload(
        containerId,
        "/",
        out -> download(helper, "/backup/" + folder + "/.", in -> in.transferTo(out)));
  }

  private static long repack(
      TarArchiveInputStream from, TarArchiveOutputStream to, String prefix, boolean whole)
      throws IOException {
    for (TarArchiveEntry entry = from.getNextEntry();
        entry != null;
        entry = whole ? from.getNextEntry() : null) {
      entry.setName(prefix + entry.getName());
      if (entry.isLink()) {
        entry.setLinkName(prefix + entry.getLinkName());
      }
      to.putArchiveEntry(entry);
      from.transferTo(to);
      to.closeArchiveEntry();
    }
    return to.getBytesWritten();
  }

  private void download(String containerId, String path, BodyReader<Long> reader) {
    engine.stream(ApiCall.get(Archives.archive(containerId, path)).within(Helper.LIMIT), reader);
  }

  private void upload(String containerId, String path, ApiCall.Body.Streamed tar) {
    engine.stream(
        ApiCall.uploadTar(Archives.archive(containerId, path), tar)
            .within(Helper.LIMIT)
            .until(progress.cancelled()),
        InputStream::readAllBytes);
  }
}
