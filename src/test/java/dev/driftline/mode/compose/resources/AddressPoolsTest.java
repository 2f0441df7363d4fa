package dev.driftline.mode.compose.resources;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.Inventory;
import dev.driftline.actual.state.Network;
import dev.driftline.base.Json;
import dev.driftline.drift.fields.Value;
import dev.driftline.mode.compose.translate.DesiredResource;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AddressPoolsTest {
  @ParameterizedTest
  @CsvSource({
    "0.0.0.0/24, 10.101.3.0/24, true",
    "0.0.0.0/26, 10.101.3.0/24, false",
    "0.0.0.0/0, 172.18.0.0/16, true",
    "0.0.0.0/24 ::/64, fd00:1::/64 10.101.3.0/24, true",
    "0.0.0.0/24 10.9.0.0/24, 10.9.0.0/24 10.101.3.0/24, true",
    "0.0.0.0/24 10.9.0.0/24, 10.9.0.0/24, false",
    "0.0.0.0/24 0.0.0.0/24, 10.101.3.0/24, false",
    "10.9.0.0/24, 10.101.3.0/24, false"
  })
  void aSizeAloneMatchesAnySubnetOfThatSize(String declared, String live, boolean same) {
    ObjectNode request = network(declared);
    ObjectNode found = network(live);
    AddressPools pools =
        new AddressPools(
            new DesiredResource("x", "x", false, request),
            new Network(found),
            new Inventory("1.51", Json.object(), true, false, List.of(), List.of(), List.of()));

    Value wanted = pools.format(request.at("/IPAM/Config"));

    assertThat(wanted.text()).contains(declared.split(" ", -1));
    assertThat(wanted.meaning().equals(pools.format(found.at("/IPAM/Config")).meaning()))
        .isEqualTo(same);
  }

  private static ObjectNode network(String subnets) {
    ObjectNode network = Json.object();
    for (String subnet : subnets.split(" ", -1)) {
      network.withArray("/IPAM/Config").addObject().put("Subnet", subnet);
    }
    return network;
  }
}
