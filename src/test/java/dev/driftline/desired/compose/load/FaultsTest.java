package dev.driftline.desired.compose.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.driftline.base.InputException;
import dev.driftline.desired.compose.model.Project;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FaultsTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          misspelt key          | enviroment: {}                     | no attribute "enviroment". Did you mean "environment"?
          misspelt inner key    | deploy: {resources: {limts: {}}}   | services.web.deploy.resources has no attribute "limts". Did you mean "limits"?
          misspelt choice       | cgroup: privte                     | Did you mean "private"?
          number for text       | user: 1000                         | must be text. Put the value in quotes.
          empty value           | ports: null                        | ports is empty, but must be a list.
          mapping in a list     | environment: [{A: hunter2}]        | must list KEY=value as text
          space before =        | environment: [A =hunter2]          | ends in a space
          no unit               | stop_grace_period: '10'            | duration with a unit
          blank number          | scale: '${N}'                      | whole number. The variable N is not set.
          out of range          | oom_score_adj: 2000                | from -1000 to 1000
          bad size              | mem_limit: hunter2                 | must be a size
          bad port              | ports: ['70000']                   | needs a container port
          bad address           | ports: ['hunter2:1:1']             | invalid IP address
          blank mount           | volumes: ['${DATA}:/data']         | has an empty part
          mount without target  | volumes: [{type: tmpfs}]           | needs the attribute "target"
          two mounts            | tmpfs: /a, volumes: [/x:/a]        | two mounts with this target
          repeated item         | security_opt: [a, a]               | lists this item twice
          open quote            | command: echo "hunter2             | quote that never closes
          required variable     | user: '${WHO:?name a user}'        | required variable WHO has no value: name a user
          broken variable       | user: '${hunter2 x}'               | For a literal $, write $$.
          undeclared volume     | volumes: [data:/data]              | uses "data", which the top-level volumes do not declare.
          undeclared secret     | secrets: [key]                     | top-level secrets do not declare
          unknown dependency    | depends_on: [wbe]                  | Did you mean "web"?
          dependency cycle      | depends_on: [web]                  | cycle: web -> web.
          extends cycle         | extends: web                       | cycle: web -> web.
          unknown base          | extends: base                      | compose.yaml has no such service
          missing base file     | extends: {file: b.yaml, service: b} | /local/shop/b.yaml does not exist.
          missing env file      | env_file: e                        | env file /local/shop/e does not exist.
          two network settings  | network_mode: host, networks: [default] | both network_mode and networks
          named replicas        | container_name: web, scale: 2      | cannot share one container_name
          two limits            | cpus: 1, deploy: {resources: {limits: {cpus: 2}}} | must have the same value
          test without a kind   | healthcheck: {test: [curl]}        | must start with CMD
          count and ids         | gpus: [{count: 1, device_ids: [a]}] | both count and device_ids
          """)
  void namesTheLineAndTheCauseButNoValue(String fault, String attributes, String message) {
    assertThatThrownBy(Folder.web(attributes)::load)
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("compose.yaml:2: ")
        .hasMessageContaining(message)
        .hasMessageNotContaining("hunter2");
  }

  /** A pilcrow stands for a line break. */
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          include cycle    | include: [b]                                 | #¶include: [compose.yaml] | b:2: the includes form a cycle: compose.yaml -> b -> compose.yaml.
          extends cycle    | services: {a: {extends: {file: b, service: b}}} | services: {b: {extends: {file: compose.yaml, service: a}}} | compose.yaml:1: extends forms a cycle: a -> b -> a.
          included fault   | include: [b]                                 | services:¶  b:¶    imag: x | b:3: services.b has no attribute "imag"
          remote include   | include: ['oci://example.com/a']             | #                         | compose.yaml:1: the included file is remote
          bad env name     | services: {a: {image: x, env_file: b}}       | A=1¶¶hunter2 x=1          | b:3: expected NAME=value
          open env quote   | services: {a: {image: x, env_file: b}}       | A="1¶2"¶B="hunter2        | b:3: a quote opens here
          no image         | services:¶  a: {}                            | #                         | compose.yaml:2: services.a needs an image or a build.
          dormant service  | services:¶  a: {image: x, depends_on: [b]}¶  b: {image: x, profiles: [p]} | # | compose.yaml:2: services.a depends on "b", which needs the profile p.
          shared name      | services:¶  a: &a {image: x, container_name: cc}¶  b: *a | #             | compose.yaml:2: services.b has the same container_name as services.a.
          external driver  | volumes:¶  a: {external: true, driver: x}    | #                         | compose.yaml:2: volumes.a is external
          empty secret     | secrets:¶  a: {}                             | #                         | compose.yaml:2: secrets.a needs exactly one of file, environment.
          only a version   | version: '3'                                 | #                         | compose.yaml: the compose file is empty.
          a list           | - a                                          | #                         | compose.yaml:1: the top level must be a mapping
          """)
  void pointsAtTheRightFile(String fault, String main, String other, String message) {
    Folder folder = Folder.of(main.replace('¶', '\n')).file("b", other.replace('¶', '\n'));

    assertThatThrownBy(folder::load)
        .hasMessageStartingWith(message)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void warnsOfWhatComposeSilentlyDrops() {
    Project project = Folder.web("command: a && b").file("docker-compose.yml", "").load();

    assertThat(project.warnings())
        .extracting(warning -> warning.origin().toString())
        .containsExactly("docker-compose.yml", "compose.yaml:2");
  }
}
