# Orders, from the web shop to the archive.
name: Shop
parameters:
  cluster: east # Where the shop runs.

services:
  Main:
    Database: {URL: 'jdbc:shop'}

steps:
  # The way in.
  Read:
    Consume:
      Cluster: '#{cluster}'
      Lossy: false # On purpose.
    Run Schedule: 1 sec
    routes: {success: Greet}

  # Customers like this.
  Greet:
    org.example.old.Hello_1_0:
      tone: warm
      note: |
        two
        lines
    routes:
      success: Write # Always.

  Write:
    Store:
    terminate: [success]

layout:
  Read: [0, 0]
  Greet: [0, 200.0] # Leave room.
  Write: [0, 400]
