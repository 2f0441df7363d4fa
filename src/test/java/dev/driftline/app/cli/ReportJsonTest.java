package dev.driftline.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.app.cli.output.ReportJson;
import dev.driftline.base.Json;
import dev.driftline.fleet.sync.SyncResult;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Scripts rely on these keys. One may be added; none may go or be renamed. */
class ReportJsonTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                                      | schema hosts stacks
          /hosts/0                                | name state error address engine read_at warnings nodes
          /stacks/0                               | name host sync health source git awaiting_approval findings services resources
          /stacks/0/findings/0                    | kind level service field desired actual remedy message lifted_by file line
          /stacks/0/services/0                    | name sync health desired_image desired_replicas file line containers swarm fields
          /stacks/0/services/0/fields/0           | field desired actual verdict remedy note file line
          /stacks/0/services/0/containers/0       | id name status image image_id sync health owner fields
          /stacks/0/services/0/containers/0/owner | name evidence foreign
          /stacks/0/resources/0                   | type name sync owner fields
          """)
  void hasEveryKeyEvenWithoutAValue(String pointer, String keys) {
    assertThat(new ReportJson(true).report(SampleReport.REPORT).at(pointer).fieldNames())
        .toIterable()
        .containsExactly(keys.split(" ", -1));
  }

  @Test
  void wordsStatesAndMasksSecrets() {
    JsonNode json = new ReportJson(true).report(SampleReport.REPORT);

    assertThat(json.at("/hosts/1/state").asText()).isEqualTo("unreachable");
    assertThat(Json.compact(json.at("/stacks/0/findings/1")))
        .isEqualTo(
            """
            {"kind":"changed","level":"drift","service":"web","field":"environment.TOKEN",\
            "desired":"(secret)","actual":null,"remedy":"recreate","message":"environment.TOKEN differs.",\
            "lifted_by":null,"file":"/ops/shop/compose.yaml","line":12}\
            """);
    assertThat(Json.compact(json)).doesNotContain("hunter2");
  }

  @Test
  void aSyncAddsToThePlansKeys() {
    JsonNode json =
        new ReportJson(false).result(SyncResult.notRun(SampleReport.PLAN, "Nothing was changed."));

    assertThat(json.fieldNames())
        .toIterable()
        .endsWith("operations", "left_alone", "cautions", "succeeded", "message");
    assertThat(Json.compact(json.at("/operations/0")))
        .isEqualTo(
            """
            {"action":"create","target":"network shop_default","reason":"it is missing","changes":[],"state":"skipped"}\
            """);
    assertThat(json.at("/left_alone/0/lifted_by").asText()).isEqualTo("mount-change");
  }
}
