databaseChangeLog:
  - changeSet:
      id: rename-widen-add
      author: test
      preConditions:
        - columnExists: {tableName: person, columnName: name}
        - sqlCheck: {expectedResult: 1, sql: "SELECT count(*) FROM person WHERE name = 'migrated Bob'"}
      changes:
        - renameColumn: {tableName: person, oldColumnName: name, newColumnName: full_name}
        - modifyDataType: {tableName: person, columnName: full_name, newDataType: varchar(200)}
        - addColumn:
            tableName: person
            columns:
              - column: {name: grade, type: text CONFIDENTIAL, defaultValue: migrated default, constraints: {nullable: false}}
        - update:
            tableName: person
            columns:
              - column: {name: grade, value: migrated senior}
            where: salary > 200
        - loadUpdateData: {tableName: person, primaryKey: id, file: renamed.csv, relativeToChangelogFile: true}
        - createIndex: {tableName: person, indexName: person_salary, columns: [column: {name: salary}]}
  - changeSet:
      id: rules
      author: test
      changes:
        - createTable:
            tableName: badge
            columns:
              - column: {name: code, type: int}
              - column: {name: holder, type: clob CONFIDENTIAL}
        - insert: {tableName: badge, columns: [column: {name: code, valueNumeric: 7}]}
        - addColumn:
            tableName: badge
            columns:
              - column: {name: issued, type: date CONFIDENTIAL, valueDate: "2031-05-06"}
              - column: {name: valid, type: boolean CONFIDENTIAL, defaultValueBoolean: true}
        - modifyDataType: {tableName: badge, columnName: code, newDataType: varchar(9) CONFIDENTIAL}
        - addNotNullConstraint: {tableName: badge, columnName: holder, defaultNullValue: migrated nobody}
        - addDefaultValue: {tableName: badge, columnName: holder, defaultValue: migrated somebody}
        - addUniqueConstraint: {tableName: badge, columnNames: "code, holder", constraintName: badge_key}
        - dropUniqueConstraint: {tableName: badge, constraintName: badge_key}
        - addPrimaryKey: {tableName: badge, columnNames: code}
        - delete: {tableName: badge, where: "holder = 'migrated else'"}
        - renameTable: {oldTableName: badge, newTableName: pass}
