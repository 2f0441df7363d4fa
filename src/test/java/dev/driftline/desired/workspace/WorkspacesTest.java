package dev.driftline.desired.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.driftline.base.Computer;
import dev.driftline.base.InputException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WorkspacesTest {
  private static final String HOSTS = "version: 1\nhosts: {one: 'ssh://one', two: 'ssh://two'}\n";

  @TempDir Path folder;

  private Computer computer() {
    return new Computer(Map.of(), folder.resolve("home"), folder);
  }

  private Workspace read(String text) {
    return Workspaces.parse(text.getBytes(UTF_8), folder.resolve("driftline.yaml"), computer());
  }

  private List<String> stacks(String text) {
    return read(HOSTS + text).stacks().stream()
        .map(stack ->
            stack.id() + " as " + stack.project() + " in " + folder.relativize(stack.folder()))
        .toList();
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          misspelt key        | enviroment: {}                   | 7: unknown key "enviroment". Did you mean "environment"?
          key like no other   | zzzzzzzzzzzz: 1                  | 7: unknown key "zzzzzzzzzzzz". Use one of: source, path
          misspelt override   | overrides: {one: {profile: [a]}} | 7: unknown key "profile". Did you mean "profiles"?
          unknown override    | overrides: {onr: {}}             | 7: unknown host "onr". Did you mean "one"?
          override elsewhere  | overrides: {two: {}}             | 7: "two" is not among this stack's hosts
          unknown source      | source: infra                    | 7: unknown source "infra". None is declared.
          invalid project     | project: My Shop                 | 7: "My Shop" is not a valid project name
          misspelt mode       | mode: compse                     | 7: unknown mode "compse". Did you mean "compose"?
          generator's key     | generate: [{comand: make}]       | 7: unknown key "comand". Did you mean "command"?
          generator's limit   | generate: [{command: a, timeout: soon}] | 7: "timeout" must be a duration
          list for a folder   | overlay: [x]                     | 7: "overlay" must be text
          parked in override  | overrides: {one: {state: stoped}} | 7: unknown state "stoped"
          mapping for a list  | files: {a: b}                    | 7: "files" must be a list
          list for a mapping  | environment: [A=hunter2]         | 7: "environment" must be a mapping
          shell assignment    | environment: {A=hunter2}         | 7: write a variable as "NAME: value"
          nested variable     | environment: {A: [hunter2]}      | 7: "A" must be text, not a list
          tag                 | environment: {A: !vault hunter2} | 7: tags have no meaning here
          yes for true        | take_over: yes                   | 7: "take_over" must be true or false
          unknown policy      | on_failure: kep                  | 7: unknown on_failure "kep". Did you mean "keep"?
          home on the host    | remote_dir: ~/shop               | 7: "remote_dir" must be an absolute path
          """)
  void refusesAStack(String why, String line, String message) {
    assertThatThrownBy(
            () -> read(HOSTS + "stacks:\n  shop:\n    path: shop\n    hosts: [one]\n    " + line))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("driftline.yaml:" + message)
        .hasMessageNotContaining("hunter2");
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          empty              | ``                                             | starts with "version: 1"
          a compose file     | services: {web: {}}                            | belongs in a compose file
          newer, with news   | {clusters: {}, version: 2}                     | has version 2, and this Driftline reads version 1
          odd version        | version: one                                   | "version" must be 1
          misspelt section   | stack: {}                                      | Did you mean "stacks"?
          password           | hosts: {a: 'ssh://me:hunter2@h'}               | holds a password
          password with / @  | hosts: {a: {url: 'tcp://me:hunter2/@x@h:1'}}   | holds a password
          password, no URL   | hosts: {a: 'me:hunter2@h'}                     | must be a URL such as
          password as a host | stacks: {s: {path: s, hosts: 'ssh://me:hunter2@h'}} | unknown host (not shown)
          URL and context    | hosts: {a: {url: 'ssh://h', context: c}}       | either "url" or "context"
          TLS over ssh       | hosts: {a: {url: 'ssh://h', tls: certs}}       | only with a tcp:// URL
          git                | sources: {s: {git: 'ftp://me:hunter2@h/r'}}    | "git" must be an ssh or https address
          ref                | sources: {s: {git: r, ref: 'a:b'}}             | "ref" must be the name of a branch
          ref of a folder    | sources: {s: {path: r, ref: main}}             | "ref" goes only with "git"
          source, no folder  | sources: {s: {}}                               | needs "path"
          paths, no hosts    | sources: {s: {path: ., paths: [x]}}            | needs "hosts"
          stack, no hosts    | stacks: {s: {path: s}}                         | needs "hosts"
          stack, no folder   | {hosts: {a: 'ssh://h'}, stacks: {s: {hosts: a}}} | needs "path"
          stack name         | {hosts: {a: 'ssh://h'}, stacks: {Shop: {hosts: a, path: .}}} | not a valid project name
          no match           | {hosts: {a: 'ssh://h'}, sources: {s: {path: ., paths: x*, hosts: a}}} | matches no folder
          no such source     | {hosts: {a: 'ssh://h'}, sources: {s: {path: x, paths: x*, hosts: a}}} | no such file or folder
          outside the source | {hosts: {a: 'ssh://h'}, sources: {s: {path: ., paths: ../*, hosts: a}}} | inside the source
          """)
  void refusesAFile(String why, String text, String message) {
    assertThatThrownBy(() -> read(text))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("driftline.yaml:1: ")
        .hasMessageContaining(message)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void discoversFoldersAndLetsAnEntryAddToThem() throws IOException {
    for (String name : List.of("a/web", "a/Wiki.JS", "a/.git", "b/web")) {
      Files.createDirectories(folder.resolve(name));
    }
    Files.writeString(folder.resolve("a/README"), "");
    String sources =
        "sources:\n  a: {path: a, paths: '*', hosts: one}\n  b: {path: ., paths: b/*, hosts: %s}\n";

    assertThat(stacks(sources.formatted("two")))
        .containsExactly(
            "Wiki.JS on one as wikijs in a/Wiki.JS",
            "web on one as web in a/web",
            "web on two as web in b/web");
    assertThat(
            stacks(sources.formatted("two") + "stacks: {web: {overrides: {two: {project: www}}}}"))
        .startsWith("web on one as web in a/web", "web on two as www in b/web");
    assertThatThrownBy(() -> stacks(sources.formatted("one")))
        .hasMessageContaining("would be web on one");
  }

  @Test
  void sharesKeysThroughAnchors() {
    assertThat(
            stacks("x-both: &both {hosts: [one, two]}\nstacks: {shop: {<<: *both, path: ~/shop}}"))
        .containsExactly("shop on one as shop in home/shop", "shop on two as shop in home/shop");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void readsWhatWindowsSaves(String charset) {
    String text = HOSTS + "stacks:\n  shop:\n    path: café bar\n    hosts: [one]\n";
    byte[] saved = ("\uFEFF" + text.replace("\n", "\r\n")).getBytes(Charset.forName(charset));

    assertThat(Workspaces.parse(saved, folder.resolve("driftline.yaml"), computer()))
        .extracting(Workspace::hosts, Workspace::stacks)
        .containsExactly(read(text).hosts(), read(text).stacks());
  }

  @Test
  void locatesTheNamedThenTheNearThenTheLastOpened() throws IOException {
    assertThat(Workspaces.locate(computer(), null)).isEmpty();

    Path last = Files.writeString(folder.resolve("last.yaml"), HOSTS);
    Preferences.load(computer()).rememberWorkspace(last);
    assertThat(Workspaces.locate(computer(), null)).contains(last);

    Path near = Files.writeString(folder.resolve("driftline.yaml"), HOSTS);
    assertThat(Workspaces.locate(computer(), null)).contains(near);
    assertThat(Workspaces.locate(computer(), folder)).contains(near);
    assertThat(Workspaces.locate(computer(), Path.of("gone.yaml")))
        .contains(folder.resolve("gone.yaml"));
  }
}
