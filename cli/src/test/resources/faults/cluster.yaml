name: Cluster
comments: >-
  A file comes out under its FlowFile's uuid, so one that is listed twice comes out twice. One that is balanced twice,
  which the guarantee allows, replaces itself.
parameters: {folder: "", brokers: "", name: "", protocol: classic, transactions: "true", db.url: ""}

steps:
  List:
    ListFile: {Input Directory: "#{folder}/in", Input Directory Location: Remote}
    Execution: PRIMARY
    Run Schedule: 500 millis
  Fetch:
    FetchFile:
    terminate: [not.found, permission.denied, failure]
  Name:
    UpdateAttribute: {filename: "${filename}.${uuid}"}
    routes: {success: Put}
  Put:
    PutFile: {Directory: "#{folder}/out", Conflict Resolution Strategy: replace}
    terminate: [success, failure]
  Get large:
    GetFile: {Input Directory: "#{folder}/large-in"}
    Execution: PRIMARY
    routes: {success: {step: Put large, Load Balance Strategy: ROUND_ROBIN}}
  Put large:
    PutFile: {Directory: "#{folder}/large-out"}
    terminate: [success, failure]

connections:
  - {id: spread, from: List, routes: [success], to: Fetch, Load Balance Strategy: ROUND_ROBIN}
  - {id: local, from: Fetch, routes: [success], to: Name}

groups:
  Postings:
    include: flow.yaml
