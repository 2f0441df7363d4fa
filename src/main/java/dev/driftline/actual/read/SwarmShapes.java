package dev.driftline.actual.read;

import java.util.Map;
import java.util.Objects;

/** A manager's lists, as far as verdicts rest on them. */
final class SwarmShapes {
  private static final String RESOURCES =
      """
      {'NanoCPUs MemoryBytes Pids': 0,
       'GenericResources': [{'DiscreteResourceSpec': {'Kind': '', 'Value': 0},
                             'NamedResourceSpec': {'Kind Value': ''}}]}
      """;

  private static final String NETWORKS =
      "[{'Target': '', 'Aliases': [''], 'DriverOpts': {'*': ''}}]";

  private static final String TEMPLATE =
      """
      {'ForceUpdate': 0, 'Runtime': '', 'Networks': NETWORKS,
       'ContainerSpec': {
         'Image Hostname Dir User StopSignal Isolation': '', 'StopGracePeriod OomScoreAdj': 0,
         'Init TTY OpenStdin ReadOnly': true, 'Labels Sysctls': {'*': ''},
         'Privileges': {'NoNewPrivileges': true, 'CredentialSpec SELinuxContext Seccomp AppArmor': {}},
         'Command Args Env Groups Hosts CapabilityAdd CapabilityDrop': [''],
         'DNSConfig': {'Nameservers Search Options': ['']},
         'Ulimits': [{'Name': '', 'Soft Hard': 0}], 'Mounts': [MOUNT], 'Healthcheck': HEALTH_CHECK,
         'Configs Secrets': [{'ConfigID ConfigName SecretID SecretName': '',
                              'File': {'Name UID GID': '', 'Mode': 0}}]},
       'Resources': {'Limits Reservations': RESOURCES},
       'RestartPolicy': {'Condition': '', 'Delay MaxAttempts Window': 0},
       'Placement': {'Constraints': [''], 'MaxReplicas': 0, 'Platforms': [{'Architecture OS': ''}],
                     'Preferences': [{'Spread': {'SpreadDescriptor': ''}}]},
       'LogDriver': {'Name': '', 'Options': {'*': ''}}}
      """
          .replace("NETWORKS", NETWORKS)
          .replace("MOUNT", Shapes.MOUNT)
          .replace("HEALTH_CHECK", Shapes.HEALTH_CHECK)
          .replace("RESOURCES", RESOURCES);

  private static final Shape NODES =
      Shape.like(
          """
          [{'ID!': '', 'Spec!': {'Role Availability': '', 'Labels': {'*': ''}},
            'Status!': {'State Addr': ''},
            'Description': {'Hostname': '', 'Platform': {'Architecture OS': ''},
                            'Resources': RESOURCES, 'Engine': {'Labels': {'*': ''}}}}]
          """
              .replace("RESOURCES", RESOURCES));

  private static final Shape SERVICES =
      Shape.like(
          """
          [{'ID! UpdatedAt': '', 'Version!': {'Index!': 0}, 'UpdateStatus': {'State StartedAt': ''},
            'Spec!': {
              'Name!': '', 'Labels': {'*': ''}, 'TaskTemplate!': TEMPLATE, 'Networks': NETWORKS,
              'Mode!': {'Replicated': {'Replicas': 0}, 'Global GlobalJob': {},
                        'ReplicatedJob': {'MaxConcurrent TotalCompletions': 0}},
              'UpdateConfig RollbackConfig': {'FailureAction Order': '',
                                              'Parallelism Delay Monitor MaxFailureRatio': 0},
              'EndpointSpec': {'Mode': '', 'Ports': [{'Protocol PublishMode': '',
                                                      'TargetPort PublishedPort': 0}]}}}]
          """
              .replace("NETWORKS", NETWORKS)
              .replace("TEMPLATE", TEMPLATE));

  private static final Shape TASKS =
      Shape.like(
          """
          [{'ID! ServiceID NodeID DesiredState CreatedAt UpdatedAt': '', 'Slot': 0, 'Spec': TEMPLATE,
            'Status!': {'State Err Timestamp': ''},
            'NetworksAttachments': [{'Addresses': [''],
                                     'Network': {'ID': '', 'Spec': {'Name': '', 'Ingress': true}}}]}]
          """
              .replace("TEMPLATE", TEMPLATE));

  private static final Shape FILES =
      Shape.like(
          """
          [{'ID!': '', 'Spec!': {'Name! Data': '', 'Labels': {'*': ''},
                                 'Driver Templating': {'Name': '', 'Options': {'*': ''}}}}]
          """);

  private static final Map<String, Shape> BY_LIST =
      Map.of(
          "nodes", NODES, "services", SERVICES, "tasks", TASKS, "configs", FILES, "secrets", FILES);

  private SwarmShapes() {}

  static Shape of(String list) {
    return Objects.requireNonNull(BY_LIST.get(list));
  }
}
