name: Cache entry
comments: One part of a flow notes in a cache which day is ready. Another starts a job once for each new value.

services:
  Cache: {MapCacheClientService: {Server Hostname: localhost}}

steps:
  Day is loaded:
    GenerateFlowFile: {Custom Text: "${now():format('yyyy-MM-dd')}"}
    Run Schedule: 1 hour
    routes: {success: Note it}
  Note it:
    PutDistributedMapCache: {Distributed Cache Service: Cache, Cache Entry Identifier: ready-day}
    terminate: [success, failure]

  Tick:
    GenerateFlowFile:
    Run Schedule: 5 sec
    routes: {success: Look}
  Look:
    FetchDistributedMapCache: {Distributed Cache Service: Cache, Cache Entry Identifier: ready-day, Put Cache Value In Attribute: day}
    routes: {success: Is it new}
    terminate: [not-found, failure]
  Is it new:
    DetectDuplicate: {Distributed Cache Service: Cache, Cache Entry Identifier: "reported ${day}"}
    routes: {non-duplicate: Start job}
    terminate: [duplicate, failure]
  Start job:
    LogMessage: {Log Message: "Reporting on ${day}"}
    terminate: [success]
