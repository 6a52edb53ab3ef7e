import { expect, test } from 'vitest';
import { Secrets } from '../src/problems/secrets.ts';

test.each([
  ["with ('password' = 'it''s', 'topic' = 't')", "with ('password' = '*****', 'topic' = 't')"],
  [`'properties.sasl.jaas.config'='M password="p";'`, "'properties.sasl.jaas.config'='*****'"],
  ["config(with={'s3.secret-key': 'p'})", "config(with={'s3.secret-key': '*****'})"],
  ['properties ("password" = "a\\"b", "c" = "d")', 'properties ("password" = "*****", "c" = "d")'],
  ["('dlf.secret_key' = 'a\\'b', 'c' = 'd')", "('dlf.secret_key' = '*****', 'c' = 'd')"],
  ["('password' = 'a\\', 'pwd' = 'b')", "('password' = '*****', 'pwd' = '*****')"],
  ["'fs.azure.account.key.a' = 'p'", "'fs.azure.account.key.a' = '*****'"],
  ["'url' = 'jdbc:mysql://h/d?password=pw&a=b'", "'url' = 'jdbc:mysql://h/d?password=*****&a=b'"],
  ["'url' = 'jdbc:oracle:thin:u/pw@h'", "'url' = 'jdbc:oracle:thin:u/*****@h'"],
  ["'url' = 'mysql://u:pw@h/d'", "'url' = 'mysql://u:*****@h/d'"],
  ["'url' = 'mysql://shop:shop@h/shop'", "'url' = 'mysql://shop:*****@h/shop'"],
  ["'url' = 'jdbc:sqlserver://h;pwd=a&b;d=a'", "'url' = 'jdbc:sqlserver://h;pwd=*****;d=a'"],
  ["'url' = 'jdbc:sqlserver://h;pwd=a b;d=a'", "'url' = 'jdbc:sqlserver://h;pwd=*****;d=a'"],
  ["{'secretKey': 'p', 'tokenValue': 'p'}", "{'secretKey': '*****', 'tokenValue': '*****'}"],
  ["'aws_secret_access_key' = 'p'", "'aws_secret_access_key' = '*****'"],
])('%s is shown as %s', (sql, shown) => {
  expect(new Secrets().maskSql(sql)).toBe(shown);
});

test.each([
  "('tokenizer' = 'english')",
  "select token from t where kind = 'password'",
  'from a join b on "a"."account_key" = "b"."account_key"',
  'update a set "account_key" = "b"."account_key"',
  `where "token_type" = 'bearer' and doc ->> 'authorization_status' = 'open'`,
  "{'token_count': 'int', 'password_changed_at': 'timestamp'}",
])('%s is shown as it is', (sql) => {
  expect(new Secrets().maskSql(sql)).toBe(sql);
});
