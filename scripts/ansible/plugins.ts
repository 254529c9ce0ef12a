import { forms, type Grammar } from "./grammar.ts";

/** Ansible's filters and tests, by the type that they give. */
export const PLUGINS: Grammar = {
  plugin: {
    leaves: forms`‹ansibleStr› ¶ ‹ansibleStr› ¶ ‹ansibleList› ¶ ‹ansibleDict› ¶ ‹ansibleBool› ¶ ‹ansibleOther›`,
  },
  full: { leaves: ["", "", "", "ansible.builtin."] },
  path: { leaves: forms`'«¦/¦/¦//¦./¦../»«a¦etc/app¦.hidden¦a/../b¦a//b/.¦»«¦/¦.txt¦/c.tar.gz¦/..»'` },
  address: {
    leaves: forms`url ¶ '«http://¦HTTPS://¦//¦¦file://¦urn:»«¦u@¦u:p:q@»«Host.io¦[::1]¦10.0.0.1¦»«¦:80¦:¦:x»«¦/¦/a;b/c%20d»«¦?q=1+2&r=%C3%A9»«¦#f?»'`,
  },
  version: {
    leaves: forms`'«1¦1¦2¦0¦10¦v1».«0¦2¦10»«¦.0¦.0¦.3¦.3»«¦¦¦¦a1¦-rc.1¦-rc.x¦+b5¦.post1¦.dev2¦b2»' ¶ 1.2 ¶ '1.2.0'`,
  },
  moment: { leaves: forms`('20«00¦23¦24»-«01¦02¦12»-«01¦15¦29» «00¦09¦23»:«00¦59»:«00¦07»' | to_datetime)` },
  layout: { leaves: forms`'‹directive›«-¦ ¦T»‹directive›‹directive›'` },
  directive: { leaves: [...Array.from("YymdHIMSpjaAbBcDFTeuwUWVGzZsf%", (letter) => `%${letter}`), "%-d"] },
  ansibleStr: {
    leaves: forms`
      (‹any› | ‹full›to_json«¦¦(indent=2)¦(sort_keys=true)¦(ensure_ascii=false)¦(separators=(',', ':'))») ¶ (‹any› | to_nice_json«¦(indent=2)¦(sort_keys=false)»)
      (‹any› | ‹full›«to_yaml¦to_nice_yaml»‹yamlOptions›) ¶ (‹any› | ‹full›«b64encode¦b64encode(encoding='utf-16-le')¦b64encode(urlsafe=true)¦quote¦type_debug¦md5¦sha1¦checksum¦to_uuid»)
      (‹str› | b64encode | b64decode) ¶ (‹any› | hash«¦('md5')¦('sha256')¦('sha512')¦('sha384')¦('sha3_256')¦('blake2b')»)
      (‹str› | comment(«¦'c'¦'cblock'¦'xml'¦'erlang'¦decoration='; '¦prefix='##', postfix_count=2¦beginning='<', end='>', prefix=''»))
      («‹path›¦‹str›» | «basename¦dirname¦normpath») ¶ ([‹path›, ‹path›«¦, ‹path›»] | «path_join¦path_join¦commonpath») ¶ (('/' ~ ‹path›) | relpath('/' ~ ‹path›))
      ('«C:¦c:\\¦\\\\host\\share\\¦¦\\»«a\\b.txt¦a/b\\¦»' | «win_basename¦win_dirname¦win_splitdrive | join('|')»)
      («‹address›¦‹str›» | urldecode) ¶ (‹str› | regex_escape«¦('posix_basic')») ¶ (‹str› | regex_replace(‹regex›, ‹replacement›))
      (‹number› | human_readable«¦(isbits=true)¦(unit='M')») ¶ (‹layout› | strftime(«0¦1709210096¦1e9¦'86399.9'»«¦, utc=true»)) ¶ «‹moment›¦day».«strftime(‹layout›)¦isoformat()»`,
  },
  ansibleList: {
    leaves: forms`
      (‹list› | ‹full›flatten«¦(1)¦(levels=2)¦(skip_nulls=false)») ¶ (‹list› | «zip¦zip_longest¦product»(‹list›)) ¶ (‹list› | zip_longest(‹strs›, fillvalue='-'))
      (‹list›[:4] | «permutations¦permutations(2)¦combinations(2)¦product(repeat=2)») ¶ (‹list› | unique«¦(case_sensitive=true)»)
      (‹ints› | ‹setFilter›(‹ints›)) ¶ (‹strs› | ‹setFilter›(‹strs›) | sort(case_sensitive=true)) ¶ («mixed¦users» | ‹setFilter›(«mixed[1:]¦users[:2]¦[[1], 'a']»))
      (‹dict› | ‹full›dict2items«¦(key_name='k', value_name='v')») ¶ (users | subelements(«'groups'¦['groups']¦'keys', skip_missing=true»))
      (‹str› | split«¦(‹piece›)¦(‹piece›, 1)») ¶ (‹path› | splitext | list) ¶ (‹str› | regex_findall(‹regex›)) ¶ (‹list› | shuffle(seed=«name¦7»))
      ([0, 1] | map('extract', «words¦users, 'name'¦users, ['groups', 0]»))`,
  },
  setFilter: { leaves: forms`union ¶ intersect ¶ difference ¶ symmetric_difference` },
  nested: { leaves: forms`‹dict› ¶ {'a': «‹ints›¦‹dict›», 'limits': {'cpu': ‹any›, 'l': ‹ints›}, 'ports': ‹ints›}` },
  ansibleDict: {
    leaves: forms`
      (‹nested› | ‹full›combine(‹nested›«¦, ‹nested›»«¦, recursive=true»«¦, list_merge='‹listMerge›'»)) ¶ ([‹dict›, ‹dict›] | combine)
      (‹dict› | dict2items | items2dict) ¶ (users | items2dict(key_name='name', value_name='«uid¦groups»')) ¶ (‹address› | urlsplit)
      (users | rekey_on_member(«'name'¦'uid'¦'admin', duplicates='overwrite'»)) ¶ (‹dict› | «to_json | from_json¦to_yaml | from_yaml¦to_nice_json | from_yaml»)`,
  },
  listMerge: { leaves: forms`replace ¶ keep ¶ append ¶ prepend ¶ append_rp ¶ prepend_rp` },
  ansibleBool: {
    leaves: forms`
      («‹any›¦'On'¦'no'¦'1'¦'TRUE'» | ‹full›bool) ¶ («‹any›¦'off'¦'N'» is «truthy¦falsy»«¦(convert_bool=true)») ¶ (‹list› is «any¦all¦contains(‹any›)»)
      (‹str› is ‹full›«match¦search¦regex»(‹regex›«¦, ignorecase=true¦, multiline=true»)) ¶ («‹ints›¦‹strs›» is «subset¦superset»(«‹ints›¦‹strs›»))
      (‹version› is version(‹version›, '«<¦<=¦==¦!=¦ge¦gt»'«¦¦¦, strict=true¦, version_type='semver'¦, version_type='pep440'»))
      (‹address› is «uri¦url¦urn¦url(['http'])») ¶ (‹path› is abs) ¶ (‹any› is nan) ¶ (‹moment› «<¦==» ‹moment›)
      ({'«failed¦changed¦skipped¦unreachable¦finished¦started»': ‹any›} is «failed¦success¦changed¦skipped¦reachable¦finished¦started¦timedout»)`,
  },
  ansibleOther: {
    leaves: forms`
      (‹any› | ternary(‹any›, ‹any›«¦, ‹any›»)) ¶ (‹any› | mandatory) ¶ (‹address› | urlsplit('«hostname¦port¦path¦scheme¦query»'))
      (‹number› | «log¦log(2)¦log(10)¦root¦root(3)¦pow(2)¦pow(-0.5)» | string | truncate(9, true, '', 0))
      ('«1¦2.5¦.5¦10»«¦ »«¦K¦MB¦Gb¦g¦B¦Gi¦kilobyte»' | human_to_bytes«¦¦(default_unit='M')¦(isbits=true)»)
      («60¦‹list›¦9007199254740993¦text» | random(seed=«name¦‹small›¦‹piece›¦ratio¦9007199254740993»)) ¶ (100 | random(‹small›, «1¦10», seed=‹str› ~ ''))
      ‹moment› ¶ (‹moment› - ‹moment›)«.days¦.seconds¦.total_seconds()¦ | string» ¶ (‹any› | to_json | from_json) ¶ (‹str› | «from_yaml¦from_yaml_all¦from_json»)
      ('«5 mar 99 1:02 PM¦31 Dec 24 12:00 am¦30 Feb 20 1:00 am»' | to_datetime('%d %b %y %I:%M %p')) ¶ ('2024-01-02T03:04:05.25«Z¦+0130¦-08:00»' | to_datetime('%Y-%m-%dT%H:%M:%S.%f%z') | «string¦to_json»)
      (‹str› | password_hash(«'md5', 'ab.'¦'sha256', 'saltsalt', rounds=1000¦'sha512', '0123456789abcdef', rounds=1001¦'sha512', ‹piece›, rounds=5000»))
      {'a': ‹any›, 'b': missing | default(omit)}`,
  },
};

export const REGEXES: Grammar = {
  regexCall: {
    leaves: forms`
      ‹subject› | regex_replace(‹regex›, ‹replacement›«¦¦, ignorecase=true¦, multiline=true¦, count=1»)
      ‹subject› | regex_replace('(?P<n>‹pattern›)(‹pattern›)?', '«\\2\\1¦<\\g<n>>¦\\g<2>0»')
      [‹subject› | regex_«search¦findall»(‹regex›«¦¦, ignorecase=true¦, multiline=true»)] ¶ ‹subject› | regex_search('(‹pattern›)|(?P<n>b)', '\\1', '\\g<n>')
      ‹subject› is regex(‹regex›, match_type='«search¦match¦fullmatch»')`,
  },
  subject: { leaves: forms`'‹chunk›‹chunk›‹chunk›‹chunk›' ¶ ‹str›` },
  chunk: { leaves: ["a", "ab", "aab", "B", " ", "\\n", "12", ".", "-", "É", "é", "_", "😀", ""] },
  replacement: { leaves: forms`'' ¶ '-' ¶ '[\\g<0>]' ¶ '\\n' ¶ '\\\\' ¶ '\\.$1' ¶ 'é'` },
  regex: { leaves: forms`'«¦¦¦¦¦¦(?i)¦(?s)¦(?m)¦(?x)¦(?a)»‹pattern›‹pattern›'` },
  atom: {
    leaves: forms`a ¶ a ¶ b ¶ . ¶ é ¶ 1 ¶ \\. ¶ - ¶ \\«d¦w¦s¦D¦W¦S¦n¦x61» ¶ [«¦^»«a-c¦\\d.¦\\W_¦]a¦A-Z-¦é\\s»]`,
  },
  repeat: { leaves: forms`«*¦+¦?¦{2}¦{1,2}¦{,2}¦{2,}»«¦¦?»` },
  pattern: {
    leaves: forms`‹atom› ¶ ‹atom›‹repeat› ¶ ‹atom›‹repeat› ¶ «^¦$¦\\b¦\\B¦\\A¦\\Z¦»`,
    forms: forms`
      ‹pattern›‹pattern› ¶ ‹pattern›|‹pattern› ¶ («¦?:¦?i:»‹pattern›)«¦?» ¶ («¦?:»‹atom›‹pattern›)‹repeat›
      (?«=¦!»‹atom›«¦‹repeat›¦$») ¶ (?<«=¦!»‹atom›«¦‹atom›»)
      (‹atom›«¦‹repeat›»)«¦‹atom›»\\1«¦‹repeat›» ¶ (?P<r>‹atom›)(?P=r) ¶ (?>‹pattern›) ¶ ‹atom›«*¦+¦?»+ ¶ (?=(‹atom›))`,
  },
};

export const YAML_WRITING: Grammar = {
  dump: { leaves: forms`‹data› | «to_yaml¦to_nice_yaml»‹yamlOptions›` },
  yamlOptions: {
    leaves: forms`
      «¦(indent=2)» ¶ «¦(indent=2)» ¶ (indent=«1¦3¦8», width=«5¦20¦40¦1337») ¶ (width=«10¦30¦-1») ¶ (sort_keys=false)
      (default_flow_style=«true¦false¦none») ¶ (default_style=«'"'¦"'"¦'|'¦'>'»«¦, width=20») ¶ (explicit_«start¦end»=true)`,
  },
  data: {
    leaves: forms`‹scalar› ¶ ‹scalar› ¶ ‹scalar› ¶ ‹any› ¶ [] ¶ {}`,
    forms: forms`[‹data›, ‹data›«¦, ‹data›»] ¶ {‹scalar›: ‹data›, ‹key›: ‹data›} ¶ {'b': ‹data›, 'a': ‹data›, 'C': ‹data›}`,
  },
  scalar: {
    leaves: forms`
      '‹word›' ¶ '‹word›‹space›‹word›' ¶ '‹space›‹word›‹space›' ¶ ('‹word›‹space›‹word› ' * «3¦9¦20» ~ '‹word›') ¶ ‹number› ¶ none ¶ true`,
  },
  space: { leaves: [" ", " ", " ", "", "", "  ", "\\n", "\\n", "\\n\\n", "\\n ", " \\n", "\\t"] },
  word: {
    leaves: forms`
      «a¦name¦nginx:1.25¦some words here¦a/b.c¦é¦日本» ¶ «a¦key¦longer-word»
      «yes¦No¦y¦on¦~¦null¦1¦-1¦010¦089¦0x1f¦1e3¦1.5¦1.5e+3¦.5¦-.5¦1_000¦1:30¦2024-01-02¦.inf¦<<¦=¦»
      «-¦?¦:¦#¦,¦[a]¦{¦*¦&¦!¦|¦>¦%¦@¦---¦...¦"¦\'¦\\¦\x07¦\x85¦\xa0¦\u2028¦\ufeff¦😀¦\r»`,
  },
};
