import { forms, type Grammar } from "./grammar.ts";

/** Includes, imports and inheritance, and the files that they load. */
export const COMPOSITION: Grammar = {
  composed: {
    leaves: forms`‹loading›«¦⏎» ¶ «¦¦‹header›»‹body›‹loading›‹gap› ¶ «¦¦‹header›»‹child› ¶ ‹o›set x = ‹any›‹c›‹loading›‹loading›`,
  },
  context: { leaves: forms`«¦¦ with context¦ without context»` },
  loaded: {
    leaves: forms`
      'leaf.j2' ¶ 'leaf.j2' ¶ '«¦./¦/¦templates/¦../templates/»leaf.j2' ¶ 'sub/piece.j2' ¶ 'child.j2' ¶ 'macros.j2' ¶ 'nowhere'
      [«'nowhere'¦missing¦'one'», 'leaf.j2'] ¶ 'leaf' ~ '.j2' ~ «''¦missing»«¦ if 'leaf.j2'» ¶ «missing¦none¦[]¦'headed'»`,
  },
  loading: {
    leaves: forms`
      ‹o›include ‹loaded›«¦¦ ignore missing»‹context›‹c› ¶ ‹o›include ‹loaded›‹c›
      ‹o›import «'macros.j2'¦'macros.j2'¦‹loaded›» as lib‹context›‹c›{{ «lib.show(‹any›)¦lib.value¦lib¦lib.show(1) | string | trim¦lib._hidden | d('-')¦lib.value | d('-')» }}
      ‹o›from 'macros.j2' import show«¦, value as y¦, absent¦, absent as y»‹context›‹c›{{ show(‹local›) }}{{ y | d('-') }}
      ‹o›from 'macros.j2' import wrap‹context›‹c›‹o›call wrap()‹c›‹body›‹o›endcall‹c›`,
    forms: forms`
      ‹o›for x in ‹list›‹c›‹loading›‹o›endfor‹c› ¶ ‹o›if ‹bool›‹c›‹loading›‹o›endif‹c›‹gap› ¶ ‹o›with y = ‹any›‹c›‹loading›‹o›endwith‹c›
      ‹o›filter string | indent(2)‹c›‹loading›‹o›endfilter‹c› ¶ ‹o›set y‹c›‹loading›‹o›endset‹c›{{ [y] }}
      ‹o›macro load(x)‹c›‹loading›‹o›endmacro‹c›{{ load(‹any›) }} ¶ ‹loading›{{ ‹local› }}`,
  },
  leafFile: {
    leaves: forms`‹body›«¦⏎¦⏎⏎» ¶ {{ ‹local› }}«¦⏎» ¶ «¦‹header›»‹body›‹body›⏎ ¶ {{ loop.index | d('-') }}‹gap›`,
  },
  pieceFile: {
    leaves: forms`‹gap›‹o›include '«¦sub/»leaf.j2'‹context›‹c›‹body› ¶ ‹body›{{ lookup('template', 'leaf.j2') }}`,
  },
  macroFile: {
    leaves: forms`‹o›set value = ‹local›‹c›‹o›set _hidden = 1‹c›‹o›macro show(x)‹c›‹body›{{ x }}‹o›endmacro‹c›‹gap›‹o›macro wrap()‹c›<{{ caller() }}>‹o›endmacro‹c›«¦‹body›»`,
  },
  parent: {
    leaves: forms`
      ‹body›‹o›block one‹c›‹body›‹o›endblock‹c›‹gap›‹o›block two«¦ scoped»‹c›‹body›‹o›endblock two‹c›«¦⏎¦{{ self.one() }}»
      ‹o›for x in ‹ints›‹c›‹o›block one«¦ scoped»‹c›{{ ‹local› }}‹o›endblock‹c›‹o›endfor‹c›‹o›block two«¦ required»‹c›‹o›endblock‹c›
      ‹o›extends 'base'‹c›‹o›block b‹c›‹o›block one‹c›‹body›‹o›endblock‹c›«¦{{ super() }}»‹o›endblock‹c›`,
  },
  override: {
    leaves: forms`‹body› ¶ ‹body›{{ super() }} ¶ {{ «super() | string | upper¦super()¦self.two()¦[super()]» }}‹gap›`,
  },
  child: {
    leaves: forms`
      «¦‹gap›¦‹body›»‹o›extends 'parent.j2'‹c›«¦‹body›»‹o›block one‹c›‹override›‹o›endblock‹c›«¦‹o›block two‹c›‹body›‹o›endblock‹c›»«¦⏎»
      ‹o›if ‹bool›‹c›‹o›extends 'parent.j2'‹c›‹o›endif‹c›‹body›‹o›block «one¦two¦three»‹c›‹body›‹o›endblock‹c›«¦‹o›include 'leaf.j2'‹c›»`,
  },
};

export const LOOKUPS: Grammar = {
  lookingUp: {
    leaves: forms`
      «¦key: »{{ ‹lookup› }}«¦⏎» ¶ {{ [‹lookup›] }} ¶ {{ ‹lookup› | «default('-')¦string | indent(2)¦to_json¦type_debug» }}
      {% set x = ‹any› %}{% set y = ‹lookup› %}{{ «y¦y is defined¦1» }} ¶ {% for x in q(‹lookupArguments›) %}{{ x }},{% endfor %}`,
  },
  lookup: {
    leaves: forms`«lookup¦lookup¦lookup¦query¦q»(‹lookupArguments›«¦¦¦¦, wantlist=true¦, errors='ignore'¦, errors='warn'»)`,
  },
  templateName: {
    leaves: forms`
      'leaf.j2' ¶ 'leaf.j2' ¶ 'sub/piece.j2' ¶ 'child.j2' ¶ '«./¦templates/¦sub/../¦../templates/»leaf.j2' ¶ 'nowhere' ¶ 'sub/part'
      '{{ "leaf.j2" }}' ¶ role_path ~ '/templates/leaf.j2' ¶ «missing¦'one'¦'headed'»`,
  },
  fileName: {
    leaves: forms`'«¦¦files/¦../files/¦{{ role_path }}/files/»data.txt' ¶ 'a.txt' ¶ '«¦templates/»leaf.j2' ¶ «'nowhere'¦missing»`,
  },
  variableName: {
    leaves: forms`'«text¦count¦app¦broken¦missing¦sum¦nothing¦raw¦ports¦x¦app.name¦ud¦bad»' ¶ 'na' ~ 'me' ¶ «missing¦1»`,
  },
  lookupArguments: {
    leaves: forms`
      '‹full›template', ‹templateName›«¦¦¦, ‹templateName›»«¦¦, template_vars={'x': ‹any›}¦, template_vars=dict(count=‹int›, y=sum)¦, trim_blocks=false¦, variable_start_string='[[', variable_end_string=']]'¦, comment_start_string='<#'¦, convert_data=false»
      'template', ‹templateName› ¶ '‹full›file', ‹fileName›«¦¦, ‹fileName›»«¦¦, rstrip=false¦, lstrip=true»
      '‹full›vars', ‹variableName›«¦¦, ‹variableName›»«¦, default=‹any›»
      «'varnames', '^por'¦'varnames', 'z.ro', '^lab'¦'dict', ‹dict›¦'list', ‹any›, ‹any›¦'items', ‹list›¦'items', ‹list›, ‹any›»`,
  },
  dataFile: { leaves: forms`‹gap›‹body›‹gap›` },
};

/** Variables whose text is a template, over `va`, `vb` and the map `vm`. */
export const LAZY_VARIABLES: Grammar = {
  lazy: {
    leaves: forms`va ¶ va ¶ vb ¶ vb ¶ vm.p ¶ vm.q[0] ¶ vm.q ¶ vm.r ¶ vm ¶ vm['q'] | last ¶ vars['«va¦vb»'] ¶ lookup('vars', 'vb')`,
  },
  lazyText: {
    leaves: forms`
      {{ ‹any› }} ¶ {{ ‹any› }} ¶ {{ ‹any› }}«¦ ¦⏎» ¶ ‹gap›{{ ‹str› }}‹gap› ¶ ‹body› ¶ ‹body› ¶ {{ ‹int› }}{{ ‹int› }} ¶ [{{ count }}] ¶ «plain¦12¦{ }»
      {{ ‹lazy›«¦ | default(1)¦ | string» }} ¶ x{{ ‹lazy› }} ¶ {% if ‹bool› %}{{ ‹any› }}{% endif %} ¶ {{ lookup('template', 'inc') }} ¶ {% include 'one' %}
      {{ text | regex_replace('(\w)\s', '\1\\') }} ¶ ‹header›‹body›`,
  },
  lazyUse: {
    leaves: forms`
      {{ ‹lazy› }} ¶ a: {{ ‹lazy› }}⏎ ¶ {{ [‹lazy›, ‹lazy›] }} ¶ {{ ‹lazy› | «type_debug¦to_json¦to_yaml¦default('-')¦string¦length¦list» }}
      {{ ‹lazy› is «defined¦string¦none¦mapping» }} ¶ {% set «va¦x¦count» = 1 %}{{ vb }} ¶ {% if ‹lazy› %}yes{% endif %}.
      {% for k in vm %}{{ k }}{% endfor %}{{ vm.r }} ¶ {{ (vm | combine({'p': 0})).«p¦r¦q» }} ¶ {{ vm | dict2items | map(attribute='«key¦value»') }}`,
  },
};

export const HEADERS: Grammar = {
  headerLine: { leaves: forms`#jinja2:«¦ »‹setting›«¦,‹setting›¦, ‹setting›, ‹setting›»` },
  setting: {
    leaves: forms`
      «trim_blocks¦lstrip_blocks¦keep_trailing_newline»«:¦: ¦ : »«True¦False» ¶ «trim_blocks¦lstrip_blocks»: «True¦False¦True¦False¦"True"¦true¦1¦None»
      line_statement_prefix: «'%%'¦"%%"¦None» ¶ line_comment_prefix:'##' ¶ newline_sequence: '«\n¦\r\n¦\r»'`,
  },
  lineBody: {
    leaves: forms`‹gap› ¶ ‹gap› ¶ ⏎«¦  »%% for x in ports«¦:»⏎{{ x }} ## note⏎%% endfor«¦⏎a» ¶ a ## note⏎«¦## all⏎»b`,
  },
};

/** Each mark's setting, and what it becomes. */
export const DELIMITERS: Record<string, [setting: string, mark: string]>[] = [
  {},
  { "{{": ["variable_start", "[["], "}}": ["variable_end", "]]"] },
  { "{{": ["variable_start", "${"], "}}": ["variable_end", "}"] },
  {
    "{%": ["block_start", "<%"],
    "%}": ["block_end", "%>"],
    "{#": ["comment_start", "<#"],
    "#}": ["comment_end", "#>"],
  },
];
