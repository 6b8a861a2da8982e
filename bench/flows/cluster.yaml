name: Cluster
comments: The benchmark starts each source when it is its turn.
parameters: {input: ""}

steps:
  Tick:
    GenerateFlowFile:
    Execution: PRIMARY
    Run Schedule: 100 millis
    terminate: [success]
  List:
    ListFile: {Input Directory: "#{input}", Input Directory Location: Remote}
    Execution: PRIMARY
    State: DISABLED
    routes: {success: {step: Fetch, Load Balance Strategy: ROUND_ROBIN}}
  Fetch:
    FetchFile:
    terminate: [success, not.found, permission.denied, failure]
  Flood:
    GenerateFlowFile: {File Size: 100 B, Batch Size: 2000}
    Run Schedule: 0 sec
    State: DISABLED
    routes: {success: {step: Drain, Load Balance Strategy: ROUND_ROBIN, Back Pressure Object Threshold: 100000}}
  Drain:
    UpdateAttribute:
    terminate: [success]
