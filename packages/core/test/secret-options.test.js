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
  ["('tokenizer' = 'english')", "('tokenizer' = 'english')"],
  ["select token from t where kind = 'password'", "select token from t where kind = 'password'"],
])('%s is shown as %s', (sql, shown) => {
  expect(new Secrets().maskSql(sql)).toBe(shown);
});
