package dev.driftline.actual.read;

/** The Engine API's answers, as far as verdicts rest on them. */
final class Shapes {
  static final String HEALTH_CHECK =
      "{'Test': [''], 'Interval Timeout Retries StartPeriod StartInterval': 0}";

  static final String MOUNT =
      """
      {'Type Source Target Consistency': '', 'ReadOnly': true,
       'BindOptions': {'Propagation': '', 'NonRecursive CreateMountpoint': true},
       'VolumeOptions': {'NoCopy': true, 'Subpath': '', 'Labels': {'*': ''},
                         'DriverConfig': {'Name': '', 'Options': {'*': ''}}},
       'TmpfsOptions': {'SizeBytes Mode': 0}}
      """;

  private static final String CONFIG =
      """
      {'Hostname Domainname User Image WorkingDir StopSignal MacAddress': '',
       'Tty OpenStdin StdinOnce NetworkDisabled': true, 'StopTimeout': 0,
       'Env Cmd Entrypoint': [''], 'Labels': {'*': ''}, 'ExposedPorts Volumes': {},
       'Healthcheck': HEALTH_CHECK}
      """
          .replace("HEALTH_CHECK", HEALTH_CHECK);

  private static final String HOST_CONFIG =
      """
      {'NetworkMode IpcMode PidMode UTSMode UsernsMode CgroupnsMode CgroupParent Runtime': '',
       'Isolation CpusetCpus CpusetMems VolumeDriver': '',
       'Privileged ReadonlyRootfs AutoRemove PublishAllPorts Init OomKillDisable': true,
       'Memory MemoryReservation MemorySwap MemorySwappiness ShmSize PidsLimit OomScoreAdj': 0,
       'NanoCpus CpuShares CpuPeriod CpuQuota CpuRealtimePeriod CpuRealtimeRuntime': 0,
       'CpuCount CpuPercent BlkioWeight': 0,
       'Binds VolumesFrom CapAdd CapDrop Dns DnsOptions DnsSearch ExtraHosts GroupAdd': [''],
       'Links SecurityOpt DeviceCgroupRules MaskedPaths ReadonlyPaths': [''],
       'Sysctls Tmpfs StorageOpt Annotations': {'*': ''},
       'RestartPolicy': {'Name': '', 'MaximumRetryCount': 0},
       'LogConfig': {'Type': '', 'Config': {'*': ''}},
       'PortBindings': {'*': [{'HostIp HostPort': ''}]},
       'Ulimits': [{'Name': '', 'Soft Hard': 0}],
       'Devices': [{'PathOnHost PathInContainer CgroupPermissions': ''}],
       'DeviceRequests': [{'Driver': '', 'Count': 0, 'DeviceIDs': [''], 'Capabilities': [['']],
                           'Options': {'*': ''}}],
       'BlkioWeightDevice BlkioDeviceReadBps BlkioDeviceWriteBps BlkioDeviceReadIOps BlkioDeviceWriteIOps':
           [{'Path': '', 'Weight Rate': 0}],
       'Mounts': [MOUNT]}
      """
          .replace("MOUNT", MOUNT);

  static final Shape CONTAINERS = Shape.like("[{'Id!': ''}]");

  static final Shape CONTAINER =
      Shape.like(
          """
          {'Id! Name! Image! Created': '', 'RestartCount': 0,
           'Config!': CONFIG, 'HostConfig!': HOST,
           'State!': {'Status! Error StartedAt FinishedAt': '', 'ExitCode': 0,
                      'Running! Paused Restarting OOMKilled': true,
                      'Health': {'Status': '', 'Log': [{'ExitCode': 0, 'Output': ''}]}},
           'Mounts': [{'Type Name Source Destination Driver Mode Propagation': '', 'RW': true}],
           'NetworkSettings': {
             'Ports': {'*': [{'HostIp HostPort': ''}]},
             'Networks': {'*': {
               'NetworkID EndpointID IPAddress GlobalIPv6Address MacAddress': '', 'GwPriority': 0,
               'Aliases DNSNames Links': [''], 'DriverOpts': {'*': ''},
               'IPAMConfig': {'IPv4Address IPv6Address': '', 'LinkLocalIPs': ['']}}}}}
          """
              .replace("CONFIG", CONFIG)
              .replace("HOST", HOST_CONFIG));

  static final Shape IMAGE =
      Shape.like(
          """
          {'Id! Os Architecture Variant': '', 'RepoTags RepoDigests': [''], 'Config': CONFIG}
          """
              .replace("CONFIG", CONFIG));

  static final Shape NETWORKS =
      Shape.like(
          """
          [{'Name! Id! Driver Scope Created': '', 'Options Labels': {'*': ''},
            'Internal Attachable Ingress EnableIPv4 EnableIPv6': true,
            'IPAM': {'Driver': '', 'Options': {'*': ''},
                     'Config': [{'Subnet IPRange Gateway': '', 'AuxiliaryAddresses': {'*': ''}}]}}]
          """);

  static final Shape VOLUMES = Shape.like("[{'Name! Driver': '', 'Options Labels': {'*': ''}}]");

  static final Shape INFO =
      Shape.like(
          """
          {'ServerVersion! Name SystemTime OSType Architecture OperatingSystem': '',
           'LoggingDriver DefaultRuntime CgroupVersion': '',
           'MemoryLimit SwapLimit PidsLimit OomKillDisable CpuCfsPeriod CpuCfsQuota CPUShares CPUSet': true,
           'SecurityOptions': [''], 'Runtimes': {}, 'DefaultAddressPools': [{'Base': '', 'Size': 0}],
           'Swarm': {'NodeID LocalNodeState Error': '', 'ControlAvailable': true}}
          """);

  private Shapes() {}
}
