name: Kept
parameters:
  input: in
  key: {sensitive: true}
services:
  Cache: {MapCacheClientService: {Server Hostname: localhost}}
steps:
  Read:
    GetFile: {Input Directory: "#{input}"}
    routes: {success: Count}
  Count:
    UpdateAttribute:
      Store State: Store state locally
      Stateful Variables Initial Value: 0
      seen: ${getStateValue('seen'):plus(1)}
    routes: {success: Remember}
    terminate: [set state fail]
  Remember:
    DetectDuplicate: {Distributed Cache Service: Cache, Cache Entry Identifier: "${filename}"}
    routes: {non-duplicate: Split}
    terminate: [duplicate, failure]
  Split:
    SplitText: {Line Split Count: 1}
    routes: {splits: Greet}
    terminate: [failure, original]
  Greet:
    UpdateAttribute: {greeting: "Grüße 日本 ${fragment.index}"}
    routes: {success: Sign}
  Sign:
    State: DISABLED
    UpdateAttribute:
      signed: {value: "${literal(#{key}):length()}", sensitive: true}
    routes: {success: Done}
  Done:
    State: DISABLED
    LogAttribute:
    terminate: [success]
