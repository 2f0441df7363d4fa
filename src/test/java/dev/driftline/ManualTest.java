package dev.driftline;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The manual's relative links and anchors lead somewhere, and every page is in its index. */
class ManualTest {
  private static final Pattern CODE_BLOCK = Pattern.compile("(?ms)^ *```.*?^ *```");
  private static final Pattern LINK = Pattern.compile("]\\(([^)\\s]+)\\)|<img src=\"([^\"]+)\"");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.+)$");

  static List<Path> pages() throws IOException {
    return Stream.concat(
            Stream.of(Path.of("README.md"), Path.of("CHANGELOG.md")),
            pagesUnder(Path.of("docs")).stream())
        .toList();
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("pages")
  void linksLeadToAFileAndAHeading(Path page) throws IOException {
    for (String link : relativeLinks(page)) {
      String[] parts = link.split("#", 2);
      Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
      assertThat(target).as("%s in %s", link, page).exists();
      if (parts.length == 2) {
        assertThat(anchors(target)).as("%s in %s", link, page).contains(parts[1]);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"docs/guide", "docs/reference"})
  void theIndexListsEveryPage(Path folder) throws IOException {
    Path index = folder.resolve("README.md");
    assertThat(relativeLinks(index).stream().map(folder::resolve))
        .containsAll(pagesUnder(folder).stream().filter(page -> !page.equals(index)).toList());
  }

  private static List<Path> pagesUnder(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(file -> file.toString().endsWith(".md")).sorted().toList();
    }
  }

  private static List<String> relativeLinks(Path page) throws IOException {
    return LINK.matcher(prose(page))
        .results()
        .map(link -> Objects.requireNonNullElse(link.group(1), link.group(2)))
        .filter(link -> !link.contains("://"))
        .toList();
  }

  /** As GitHub makes them from the headings. */
  private static List<String> anchors(Path page) throws IOException {
    return HEADING
        .matcher(prose(page))
        .results()
        .map(heading ->
            heading
                .group(1)
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^\\p{L}\\p{N} _-]", "")
                .replace(' ', '-'))
        .toList();
  }

  private static String prose(Path page) throws IOException {
    return CODE_BLOCK.matcher(Files.readString(page)).replaceAll("");
  }
}
