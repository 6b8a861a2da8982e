<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<template encoding-version="1.3">
    <description>Asks on Saturdays</description>
    <groupId>top</groupId>
    <name>Weekly</name>
    <snippet>
        <connections>
            <id>link</id>
            <backPressureObjectThreshold>50</backPressureObjectThreshold>
            <bends><x>1.5</x><y>2.0</y></bends>
            <destination><groupId>inner</groupId><id>in</id><type>INPUT_PORT</type></destination>
            <loadBalancePartitionAttribute>city</loadBalancePartitionAttribute>
            <name></name>
            <prioritizers>org.apache.nifi.prioritizer.FirstInFirstOutPrioritizer</prioritizers>
            <selectedRelationships>success</selectedRelationships>
            <source><groupId>top</groupId><id>ask</id><type>PROCESSOR</type></source>
        </connections>
        <labels>
            <id>note</id>
            <position><x>5.0</x><y>6.0</y></position>
            <height>40.0</height>
            <label>a &lt; b</label>
            <style><entry><key>font-size</key><value>18px</value></entry></style>
            <width>90.0</width>
        </labels>
        <processGroups>
            <id>inner</id>
            <contents>
                <inputPorts><id>in</id><name>In</name><state>STOPPED</state></inputPorts>
            </contents>
            <flowfileConcurrency>SINGLE_BATCH_PER_NODE</flowfileConcurrency>
            <name>Inner</name>
            <variables><entry><key>region</key><value>north</value></entry></variables>
        </processGroups>
        <processors>
            <id>ask</id>
            <position><x>10.0</x><y>20.0</y></position>
            <bundle><artifact>ask-nar</artifact><group>com.example</group><version>2.0</version></bundle>
            <config>
                <descriptors><entry><key>Question</key><value><name>Question</name></value></entry></descriptors>
                <properties>
                    <entry><key>Question</key><value> why </value></entry>
                    <entry><key>Unset</key></entry>
                    <entry><key>Empty</key><value></value></entry>
                </properties>
                <schedulingPeriod>0 0 8 ? * 7</schedulingPeriod>
                <schedulingStrategy>CRON_DRIVEN</schedulingStrategy>
            </config>
            <name>Ask</name>
            <relationships><autoTerminate>true</autoTerminate><name>failure</name></relationships>
            <relationships><autoTerminate>false</autoTerminate><name>success</name></relationships>
            <state>DISABLED</state>
            <type>com.example.Ask</type>
        </processors>
        <remoteProcessGroups>
            <id>far</id>
            <contents><inputPorts><id>far-in</id><name>Far in</name></inputPorts></contents>
            <name>Far</name>
            <targetUris>https://nifi.example/nifi</targetUris>
            <transportProtocol>HTTP</transportProtocol>
        </remoteProcessGroups>
    </snippet>
</template>
