package dev.driftline.desired.compose.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.base.Origin;
import dev.driftline.desired.compose.model.Project;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MergeTest {
  private static final String RULES =
      """
      a scalar is replaced            | user: a                     | user: b                         | /user           | 'b'
      null keeps a scalar             | user: a                     | user: null                      | /user           | 'a'
      a command is replaced whole     | command: [a, b]             | command: c                      | /command        | ['c']
      null clears a command           | command: a                  | command: null                   | /command        | null
      lists are joined once           | security_opt: [a, b]        | security_opt: [b, c, c]         | /security_opt   | ['a','b','c']
      text joins a list               | dns: a                      | dns: [b]                        | /dns            | ['a','b']
      a list merges with a mapping    | labels: [a=1, b=2]          | labels: {b: 3}                  | /labels         | {'a':'1','b':'3'}
      null unsets a variable          | environment: {A: 1}         | environment: {A: null}          | /environment    | {'A':null}
      mounts merge by target          | volumes: [/a:/x, /b:/y]     | volumes: [/c:/x]                | /volumes/0/source | '/c'
      equal ports are one             | ports: [80:80]              | ports: [0.0.0.0:80:80/tcp]      | /ports/1        | null
      another host port is added      | ports: [80:80]              | ports: [81:80]                  | /ports/1/published | '81'
      hosts are joined                | extra_hosts: [b:1]          | extra_hosts: {a: "2"}           | /extra_hosts    | ['a=2','b=1']
      a ulimit is replaced whole      | ulimits: {a: {soft: 1, hard: 2}} | ulimits: {a: 5}            | /ulimits        | {'a':5}
      log options merge               | logging: {driver: a, options: {x: 1}} | logging: {options: {y: 2}} | /logging/options | {'x':'1','y':'2'}
      another driver drops options    | logging: {driver: a, options: {x: 1}} | logging: {driver: b}  | /logging        | {'driver':'b'}
      a short build keeps its context | build: /src                 | build: {target: t}              | /build/context  | '/src'
      reset removes                   | ports: [80]                 | ports: !reset []                | /ports          | null
      reset removes one key           | environment: {A: 1, B: 2}   | environment: {A: !reset null}   | /environment    | {'B':'2'}
      override replaces               | cap_add: [A]                | cap_add: !override [B]          | /cap_add        | ['B']
      """;

  @ParameterizedTest(name = "{0}")
  @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = RULES)
  void mergesALaterFile(String rule, String first, String second, String pointer, String expected) {
    assertThat(Folder.web(first).override(second).webAt(pointer)).isEqualTo(expected);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = RULES)
  void extendsByTheSameRules(
      String rule, String first, String second, String pointer, String expected) {
    Folder folder =
        Folder.of(
            "services:\n  base: {image: x, " + first + "}\n  web: {extends: base, " + second + "}");

    assertThat(folder.webAt(pointer)).isEqualTo(expected);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = RULES)
  void overridesAnIncludedServiceByTheSameRules(
      String rule, String first, String second, String pointer, String expected) {
    Folder folder =
        Folder.of("include: [other.yaml]\nservices:\n  web: {" + second + "}")
            .file("other.yaml", "services:\n  web: {image: x, " + first + "}");

    assertThat(folder.webAt(pointer)).isEqualTo(expected);
  }

  @Test
  void warnsThatComposeCannotResetOneEntryOfAList() {
    Project project =
        Folder.web("environment: [A=1]").override("environment: {A: !reset null}").load();

    assertThat(project.service("web").at("/environment/A").asText()).isEqualTo("1");
    assertThat(project.warnings())
        .singleElement()
        .asString()
        .contains("compose.override.yaml:2", "no effect");
  }

  @Test
  void aFileIncludedTwiceCountsOnce() {
    Folder folder =
        Folder.of("include: [a.yaml, b.yaml]")
            .file("a.yaml", "include: [web.yaml]")
            .file("b.yaml", "include: [web.yaml]")
            .file("web.yaml", "services: {web: {image: x, post_start: [{command: go}]}}");

    assertThat(folder.webAt("/post_start")).isEqualTo("[{'command':['go']}]");
  }

  @Test
  void generatedDocumentsComeLastAndNeedNoFile() {
    String yaml = "services: {web: {image: made}}";

    assertThat(Folder.web("").generated("make", yaml).webAt("/image")).isEqualTo("'made'");
    assertThat(
            new Folder()
                .generated("j2 a/b.j2", yaml)
                .load()
                .provenance()
                .origin(List.of("services", "web", "image")))
        .map(Origin::toString)
        .contains("j2 a_b.j2:1");
  }
}
