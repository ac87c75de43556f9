<?xml version="1.0" encoding="UTF-8"?>
<databaseChangeLog xmlns="http://www.liquibase.org/xml/ns/dbchangelog"
                   xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
                   xsi:schemaLocation="http://www.liquibase.org/xml/ns/dbchangelog
                       http://www.liquibase.org/xml/ns/dbchangelog/dbchangelog-latest.xsd">
  <changeSet id="create" author="test">
    <createTable tableName="person">
      <column name="id" type="bigint" autoIncrement="true"><constraints primaryKey="true"/></column>
      <column name="team" type="text"/>
      <column name="name" type="varchar(40) CONFIDENTIAL" remarks="As in the passport"><constraints nullable="false"/></column>
      <column name="email" type="character varying(80) confidential"><constraints unique="true"/></column>
      <column name="salary" type="CONFIDENTIAL decimal(12,2)" defaultValueNumeric="0"/>
    </createTable>
    <insert tableName="person">
      <column name="team" value="a"/>
      <column name="name" value="migrated Ann"/>
      <column name="email" value="migrated@ann.test"/>
      <column name="salary" valueNumeric="100.00"/>
    </insert>
    <loadData tableName="person" file="people.csv" relativeToChangelogFile="true"/>
  </changeSet>
  <include file="changes.yaml" relativeToChangelogFile="true"/>
  <include file="view.sql" relativeToChangelogFile="true"/>
</databaseChangeLog>
