name: Orders by city
comments: Adds the customer to each order from a CSV file, and files the orders in a folder for each city.

parameters:
  input.dir: in
  output.dir: out
  customers.file: customers.csv

services:
  JSON in:
    JsonTreeReader:
  JSON out:
    JsonRecordSetWriter: {Output Grouping: One Line Per Object}
  Customers:
    CSVRecordLookupService: {CSV File: "#{customers.file}", Lookup Key Column: id}

steps:
  Read:
    GetFile: {Input Directory: "#{input.dir}", Keep Source File: true}
    routes: {success: Add customer}

  Add customer:
    LookupRecord:
      Record Reader: JSON in
      Record Writer: JSON out
      Lookup Service: Customers
      key: /customerId
      Result RecordPath: /customer
      Routing Strategy: route-to-matched-unmatched
    routes: {matched: By city, unmatched: Set aside, failure: Set aside}

  Set aside:
    PutFile: {Directory: "#{output.dir}/set-aside", Conflict Resolution Strategy: replace}
    routes: {failure: Set aside}
    terminate: [success]

groups:
  By city:
    include: file-by-field.yaml
    parameters: {field: /customer/city, folder: "#{output.dir}/cities"}
    routes: {failed: Set aside}
