name: List, balance, fetch
comments: The primary lists a folder that all nodes can read. Only the names travel, and each node fetches its share.
parameters: {input: "", output: ""}

steps:
  List:
    ListFile: {Input Directory: "#{input}", Input Directory Location: Remote}
    Execution: PRIMARY
    Run Schedule: 1 sec
    routes: {success: {step: Fetch, Load Balance Strategy: ROUND_ROBIN}}
  Fetch:
    FetchFile:
    routes: {success: Write, not.found: Report, permission.denied: Report, failure: Report}
  Write:
    PutFile: {Directory: "#{output}", Conflict Resolution Strategy: replace}
    routes: {failure: Report}
    terminate: [success]
  Report:
    LogAttribute:
    terminate: [success]
